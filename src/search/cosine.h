#pragma once

#include <optional>
#include <span>
#include <vector>

#include "topicsmith/search/topic_index.h"

namespace topicsmith {

struct ScoredDocument {
  std::size_t document;
  double score;
};

/// θ without its background topics, scaled to unit length; all zeros if nothing else is left.
std::vector<double> subject_direction(std::span<const float> theta, std::span<const Topic> topics);

/// The best `count` documents by cosine with a subject_direction, ties in input order.
/// Empty documents, those with a cosine under 0.001, and `excluded` are left out.
std::vector<ScoredDocument> rank_by_cosine(const TopicIndex& index, std::span<const Topic> topics,
                                           std::span<const double> query, std::size_t count,
                                           std::optional<std::size_t> excluded, const Context& context);

}  // namespace topicsmith
