#pragma once

#include "topicsmith/corpus/segment_vectors.h"
#include "topicsmith/store/stored_corpus.h"

namespace topicsmith {

/// Stores the vectors of the corpus's first segment that has none, and lists them in its description. `vectors_of` is
/// asked for each of its documents in turn, and its answer need only last until the next.
void add_segment_vectors(Change& change, StoredCorpus& corpus,
                         FunctionRef<VectorsView(std::size_t document)> vectors_of, const Context& context);

/// Stands for the content of all of them.
std::uint64_t vectors_checksum(const Snapshot& snapshot, const CorpusDescription& corpus);

/// Whether the documents' vectors are from the same source as when that model was stored.
bool has_same_vectors(const Snapshot& snapshot, const Part& model);

/// Throws if the model of that part would misread the documents' vectors: its landmarks mean nothing among others.
void require_same_vectors(const Snapshot& snapshot, const Part& part, const Dictionary& dictionary);

}  // namespace topicsmith
