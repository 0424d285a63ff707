#pragma once

#include "topicsmith/curation/draft.h"
#include "topicsmith/measures/matching.h"

namespace topicsmith {

/// Two topics nearer than this are the same one.
inline constexpr double kSameTopic = 0.5;

/// Each topic's kernel: its words with φ_wt > 1/W. A background or dead topic has none.
TopWordLists kernels_of(std::span<const Draft> topics, std::size_t words);

/// TopicBank's distance ρ: 1 − Σ min / Σ max over the kernels. It is 1 for a topic with no kernel.
inline Matrix<double> kernel_distances(std::span<const Draft> rows, std::span<const Draft> columns, std::size_t words) {
  return jaccard_distances(kernels_of(rows, words), kernels_of(columns, words));
}

/// The column of each row in the best one-to-one matching of the pairs that are nearer than `limit`.
std::vector<std::optional<std::size_t>> match_within(MatrixView<const double> distances, double limit);

}  // namespace topicsmith
