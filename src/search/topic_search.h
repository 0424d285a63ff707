#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/ranking.h"
#include "topicsmith/search/similarity.h"
#include "topicsmith/search/topic_index.h"

namespace topicsmith {

/// A query at one level of a model.
struct LevelQuery {
  const TopicIndex* index;
  std::span<const float> shares;  // of the subject topics
};

/// A document's score is the mean of its similarities at the levels.
double topic_score(std::span<const LevelQuery> levels, Similarity measure, std::size_t document,
                   std::vector<float>& scratch);

/// The best `count` documents, by reading every vector. Those that are empty at a level are left out, and so are those
/// with a cosine under 0.001. It is the reference that the index is tested against.
std::vector<ScoredDocument> scan_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                        const DocumentSet& open, const Context& context);

/// The same result from the inverted indexes. What they leave out can add only so much to a score, so just the
/// documents that come that near the best are scored from their vectors. Several levels go only with the cosine.
std::vector<ScoredDocument> search_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                          const DocumentSet& open, const Context& context);

}  // namespace topicsmith
