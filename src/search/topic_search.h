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

/// Exactly the best `count` documents, by the mean of their similarities at the levels. Those that are empty at a level
/// are left out, and so are those with a cosine under 0.001. Several levels go only with the cosine. What the inverted
/// indexes leave out can add only so much to a score, so just the documents that come that near the best are scored
/// from their vectors.
std::vector<ScoredDocument> search_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                          const DocumentSet& open, const Context& context);

}  // namespace topicsmith
