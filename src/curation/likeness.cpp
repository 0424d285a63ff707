#include "topicsmith/curation/likeness.h"

#include <algorithm>

namespace topicsmith {

TopWordLists kernels_of(std::span<const Draft> topics, std::size_t words) {
  TopWordLists kernels(topics.size());
  for (std::size_t t = 0; t < topics.size(); ++t) {
    if (!topics[t].is_live_subject() || topics[t].phi.empty()) continue;
    for (TokenId w = 0; w < words; ++w) {
      if (topics[t].phi[w] > ratio(1, words)) kernels[t].push_back({w, topics[t].phi[w]});
    }
  }
  return kernels;
}

std::vector<std::optional<std::size_t>> match_within(MatrixView<const double> distances, double limit) {
  Matrix<double> costs(distances);
  for (double& cost : costs.view().cells()) cost = std::min(cost, limit);
  std::vector<std::optional<std::size_t>> matched = best_matching(costs);
  for (std::size_t row = 0; row < matched.size(); ++row) {
    if (matched[row] && distances[row][*matched[row]] >= limit) matched[row].reset();
  }
  return matched;
}

}  // namespace topicsmith
