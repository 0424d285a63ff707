#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

struct BlendSettings {
  bool use_topics = true;
  std::span<const std::size_t> relevant;  // documents that take the place of the first hits in feedback
  std::span<const std::size_t> irrelevant;
};

/// The default ranking. Words and vectors give about a thousand candidates, which are then scored by words, topics,
/// vectors, shared wording, and likeness to the first hits and to their neighbours. See docs/search.md.
std::vector<ScoredDocument> blend(const IndexedCorpus& indexed, const Query& query, const BlendSettings& settings,
                                  std::size_t count, DocumentSet open, const Context& context);

}  // namespace topicsmith
