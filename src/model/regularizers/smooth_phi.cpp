#include "topicsmith/model/regularizers/smooth_phi.h"

#include <algorithm>
#include <cmath>

namespace topicsmith {

PhiTerm SmoothPhi::phi_term(const PhiState& /*state*/, const Scope& scope, const Context& /*context*/) const {
  require_parameter(power.value_or(1) > 0, kName, "needs a power above 0");
  return [*this, &dictionary = scope.facts.dictionary](const TokenRow& row, std::span<float> r_wt) {
    const double c_w = by_frequency ? dictionary.frequency(row.token) : 1;
    if (power) {
      std::ranges::transform(row.phi, r_wt.begin(),
                             [&](double value) { return static_cast<float>(c_w * *power * std::pow(value, *power)); });
    } else {
      std::ranges::fill(r_wt, static_cast<float>(c_w));
    }
  };
}

std::optional<double> SmoothPhi::absolute_tau(double g, const Scope& scope) const {
  if (power) return std::nullopt;
  double mass = 0;
  double prior = 0;
  for (std::size_t m = 0; m < scope.modalities.size(); ++m) {
    if (!scope.modalities[m]) continue;
    mass += scope.facts.dictionary.mass(m);
    prior += by_frequency ? 1 : static_cast<double>(scope.facts.dictionary.rows(m).size());
  }
  return added_share(g) * ratio(mass, scope.chosen_count * prior);
}

}  // namespace topicsmith
