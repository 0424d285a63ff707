#include "topicsmith/model/e_step.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/kernels/counters.h"

namespace topicsmith {
namespace {

/// Calls `body` on runs of rows that hold about `grain` cells each, since a few rows may hold most of the cells.
void for_rows_by_cells(const Context& context, std::span<const std::size_t> offsets, std::size_t grain,
                       FunctionRef<void(Range)> body) {
  const std::span<const std::size_t> starts = offsets.first(offsets.size() - 1);
  const auto row_at = [&](std::size_t cell) {
    return static_cast<std::size_t>(std::ranges::lower_bound(starts, cell) - starts.begin());
  };
  parallel_for(context, {0, offsets.back() + 1}, grain, [&](Range cells) {
    const Range rows{row_at(cells.begin), row_at(cells.end)};
    if (rows.size() > 0) body(rows);
  });
}

}  // namespace

Mixtures fit_theta(const SparseMatrix& counts, MatrixView<const float> phi, const ThetaRules& rules,
                   const Context& context) {
  Mixtures mixtures{Matrix<float>(counts.rows(), phi.columns), std::vector<float>(counts.values.size()),
                    std::vector<kernels::DocumentFit>(counts.rows())};
  const kernels::MixtureJob job{
      counts, phi, rules.start, rules.passes, rules.regularize, mixtures.theta, mixtures.ratios, mixtures.fits};
  for_rows_by_cells(context, counts.offsets, 2048, [&](Range documents) { kernels::fit_mixtures(job, documents); });
  return mixtures;
}

void e_step(const Block& block, MatrixView<const float> phi, const ThetaRules& rules, Counters& counters,
            const Context& context) {
  const Mixtures mixtures = fit_theta(block.counts, phi, rules, context);
  for (const kernels::DocumentFit& fit : mixtures.fits) {
    counters.log_likelihood += fit.log_likelihood;
    counters.explained += fit.explained;
  }
  const kernels::CounterJob job{block.by_token, mixtures.ratios, mixtures.theta, phi, counters.n_wt};
  for_rows_by_cells(context, block.by_token.offsets, 8192, [&](Range tokens) { kernels::add_counters(job, tokens); });
}

Counters& Counters::operator+=(const Counters& other) {
  const std::span<double> cells = n_wt.view().cells();
  std::ranges::transform(cells, other.n_wt.view().cells(), cells.begin(), std::plus());
  log_likelihood += other.log_likelihood;
  explained += other.explained;
  return *this;
}

void Counters::clear(const Context& context) {
  parallel_for(context, {0, n_wt.rows()}, 1024,
               [&](Range rows) { std::ranges::fill(n_wt.view().slice(rows.begin, rows.size()).cells(), 0.0); });
  log_likelihood = 0;
  explained = 0;
}

double Counters::perplexity() const { return std::exp(-ratio(log_likelihood, explained)); }

}  // namespace topicsmith
