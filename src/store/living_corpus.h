#pragma once

#include <cstdint>
#include <span>

#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// Takes documents out of a corpus and its counts, by their ascending numbers. A change may do so once, after it has
/// added any, and must then settle the corpus.
void remove_documents(StoredCorpus& corpus, std::span<const std::size_t> documents);

enum class Merging : std::uint8_t {
  kAsNeeded,     // to keep the segments few; see RowMap::first_to_merge
  kForTraining,  // also all of them, if enough has changed for a new model to miss phrases
  kAll,
};

/// Merges the segments that are due, and stores the corpus and the index of its words. When all merge, prose is read
/// again as one import would read it and its phrases are found anew; but for a training, it keeps those that the
/// current model knows.
void store_documents(Change& change, StoredCorpus& corpus, Merging merging, const Context& context);

/// Also brings the index of topics up to date, if there is a model.
void settle_documents(Change& change, StoredCorpus& corpus, Merging merging, const Context& context);

/// Whether a training should first store the documents with kForTraining.
bool needs_reading_again(const StoredCorpus& corpus);

/// How many of the documents have the text of an earlier one, of those whose text is that of one of `among`.
std::uint64_t count_duplicates(const Corpus& corpus, const Corpus& among);

}  // namespace topicsmith
