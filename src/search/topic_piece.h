#pragma once

#include <filesystem>
#include <vector>

#include "topicsmith/model/collection.h"
#include "topicsmith/model/modelled_corpus.h"

namespace topicsmith {

struct IndexSummary {
  std::uint64_t empty = 0;
  double theta_sparsity = 0;  // the share of zeros among the other documents' subject topics
};

/// Writes one piece of the topic index, at some levels, and returns a summary of each. It infers the collection's
/// documents with the final Φ, just as a new text would be, and at the finest level finds their main topics.
/// `number_of` gives their numbers in the source.
std::vector<IndexSummary> write_topic_piece(const std::filesystem::path& folder, const ModelledCorpus& source,
                                            const Collection& collection,
                                            FunctionRef<std::size_t(std::size_t row)> number_of, Range levels,
                                            std::span<const TokenId> lone_words, const Context& context);

}  // namespace topicsmith
