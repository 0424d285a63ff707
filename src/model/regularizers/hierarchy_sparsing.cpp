#include "topicsmith/model/regularizers/hierarchy_sparsing.h"

#include <numeric>

namespace topicsmith {

PsiHook HierarchySparsing::psi_term(Strength strength, const Scope& scope) const {
  return [strength, chosen = scope.chosen, children = scope.chosen_count](MatrixView<const float> psi,
                                                                          MatrixView<float> n_ta) {
    std::vector<double> totals(psi.columns);
    for (std::size_t a = 0; a < psi.rows; ++a) std::ranges::transform(totals, psi[a], totals.begin(), std::plus());
    for (std::size_t a = 0; a < psi.rows; ++a) {
      const double unit = strength.absolute ? 1 : ratio(std::accumulate(n_ta[a].begin(), n_ta[a].end(), 0.0), children);
      for (std::size_t t = 0; t < psi.columns; ++t) {
        if (n_ta[a][t] <= 0) continue;
        const double excess = ratio(psi[a][t], totals[t]) - ratio(1, psi.rows);
        n_ta[a][t] += static_cast<float>(strength.factor * strength.tau * unit * chosen[t] * excess);
      }
    }
  };
}

}  // namespace topicsmith
