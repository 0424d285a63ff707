#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace topicsmith {

struct ScoredDocument {
  std::size_t document;
  double score;
};

/// A number for each document that scores are added to: 0 at first, or kBarred for one that must not be a hit.
using Accumulators = std::vector<float>;
inline constexpr float kBarred = -std::numeric_limits<float>::infinity();

/// Keeps the best `count`, best first, with ties in input order.
void keep_best(std::vector<ScoredDocument>& scored, std::size_t count);

/// The best `count` of those that score above `floor`.
std::vector<ScoredDocument> best_of(std::span<const float> scores, std::size_t count, float floor);

/// All that score at least `least`, which is above kBarred, in input order.
std::vector<ScoredDocument> all_from(std::span<const float> scores, float least);

}  // namespace topicsmith
