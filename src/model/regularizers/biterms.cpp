#include "topicsmith/model/regularizers/biterms.h"

#include <algorithm>

#include "topicsmith/model/algebra.h"

namespace topicsmith {

PhiTerm Biterms::phi_term(const PhiState& state, const Scope& scope, const Context& /*context*/) const {
  require_parameter(scope.modalities[0], kName, "acts on the main modality only");
  std::vector<float> p_t;
  for (std::size_t t = 0; t < scope.topics.size(); ++t) {
    p_t.push_back(scope.chosen[t] * static_cast<float>(scope.topics[t].mass));
  }
  normalize(p_t);
  return [phi = state.phi, p_t, &table = *scope.facts.cooccurrences](const TokenRow& row, std::span<float> r_wt) {
    std::ranges::fill(r_wt, 0.0F);
    if (row.token >= table.rows()) return;
    std::vector<float> own(p_t.size());
    std::ranges::transform(p_t, row.phi, own.begin(), std::multiplies());
    normalize(own);
    for (std::size_t cell = table.offsets[row.token]; cell < table.offsets[row.token + 1]; ++cell) {
      const std::span<const float> other = phi[table.columns[cell]];
      const auto factor = static_cast<float>(ratio(table.values[cell], dot(own, other)));
      for (std::size_t t = 0; t < r_wt.size(); ++t) r_wt[t] += factor * own[t] * other[t];
    }
  };
}

}  // namespace topicsmith
