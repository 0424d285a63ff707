#include "topicsmith/model/regularizers/improve_coherence.h"

#include <algorithm>

namespace topicsmith {

PhiTerm ImproveCoherence::phi_term(const PhiState& state, const Scope& scope, const Context& /*context*/) const {
  require_parameter(scope.modalities[0], kName, "acts on the main modality only");
  return [n_wt = state.n_wt, &table = *scope.facts.cooccurrences](const TokenRow& row, std::span<float> r_wt) {
    std::ranges::fill(r_wt, 0.0F);
    if (row.token >= table.rows()) return;
    for (std::size_t cell = table.offsets[row.token]; cell < table.offsets[row.token + 1]; ++cell) {
      const std::span<const double> counts = n_wt[table.columns[cell]];
      for (std::size_t t = 0; t < r_wt.size(); ++t) r_wt[t] += table.values[cell] * static_cast<float>(counts[t]);
    }
  };
}

}  // namespace topicsmith
