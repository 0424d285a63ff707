#include "topicsmith/model/regularizers/decorrelation.h"

namespace topicsmith {

PhiTerm Decorrelation::phi_term(const PhiState& state, const Scope& scope) const {
  return [phi = state.phi, chosen = scope.chosen](TokenId token, std::span<float> r_wt) {
    const std::span<const float> row = phi[token];
    double total = 0;  // in float, total − φ_wt would cancel to noise for a word that one topic owns
    for (std::size_t t = 0; t < row.size(); ++t) total += chosen[t] * row[t];
    for (std::size_t t = 0; t < row.size(); ++t) r_wt[t] = static_cast<float>(row[t] * (row[t] - total));
  };
}

}  // namespace topicsmith
