#include "topicsmith/model/regularizers/decorrelation.h"

#include <algorithm>
#include <tuple>

namespace topicsmith {

PhiTerm Decorrelation::phi_term(const PhiState& /*state*/, const Scope& scope, const Context& /*context*/) const {
  if (pairs.empty()) {
    return [chosen = scope.chosen](const TokenRow& row, std::span<float> r_wt) {
      const std::span<const float> phi = row.phi;
      double total = 0;  // in float, total − φ_wt would cancel to noise for a word that one topic owns
      for (std::size_t t = 0; t < phi.size(); ++t) total += chosen[t] * phi[t];
      for (std::size_t t = 0; t < phi.size(); ++t) r_wt[t] = static_cast<float>(phi[t] * (phi[t] - total));
    };
  }
  std::vector<std::tuple<std::size_t, std::size_t, float>> weights;
  for (const Edge& pair : pairs) {
    require_parameter(pair.from != pair.to, kName, "needs pairs of two different topics");
    weights.emplace_back(scope.topic_index(pair.from), scope.topic_index(pair.to), pair.weight);
    require_parameter(std::ranges::count(scope.named, std::get<0>(weights.back())) > 0, kName,
                      "has a pair that starts outside its topics");
  }
  return [weights](const TokenRow& row, std::span<float> r_wt) {
    std::ranges::fill(r_wt, 0.0F);
    for (const auto& [t, s, weight] : weights) r_wt[t] -= weight * row.phi[t] * row.phi[s];
  };
}

}  // namespace topicsmith
