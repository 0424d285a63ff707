#include "topicsmith/model/thetaless.h"

#include <numeric>

#include "topicsmith/model/algebra.h"

namespace topicsmith {

void thetaless_e_step(const Block& block, MatrixView<const float> phi, const ThetaRules& rules, Counters& counters,
                      const Context& context) {
  if (block.counts.members.rows() > 0) throw UsageError("‹model=tless› cannot use transactions; choose another model");
  const Mixtures mixtures = fit_theta(block, phi, rules, context);
  add_counters(block, phi, mixtures, counters, context);

  // g_td = Σ_w A_dw φ_wt / n_d, where A are the ratios; then s_w h_wt = Σ_d n_dw g_td.
  const SparseMatrix& counts = block.counts.tokens;
  Matrix<float> g = times(counts, mixtures.ratios, phi, context);
  for (std::size_t document = 0; document < g.rows(); ++document) {
    for (float& value : g[document]) value = static_cast<float>(ratio(value, mixtures.fits[document].explained));
  }
  const Matrix<float> scaled_h = transposed_times(block.by_token, counts.values, phi.rows, g, context);

  // n_wt += φ_wt (h_wt − Σ_s q_ws h_ws), with q_wt = φ_wt / s_w.
  parallel_for(context, {0, phi.rows}, 512, [&](Range rows) {
    for (std::size_t w = rows.begin; w < rows.end; ++w) {
      const double inverse_s = ratio(1, std::accumulate(phi[w].begin(), phi[w].end(), 0.0));
      const double mean = dot(phi[w], scaled_h[w]) * inverse_s;
      for (std::size_t t = 0; t < phi.columns; ++t) {
        counters.n_wt[w][t] += phi[w][t] * inverse_s * (scaled_h[w][t] - mean);
      }
    }
  });
}

}  // namespace topicsmith
