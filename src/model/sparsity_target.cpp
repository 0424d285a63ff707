#include "topicsmith/model/sparsity_target.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/model/sample.h"

namespace topicsmith {

ScaledPhiTerm phi_sparsity_term(double share, const PhiState& state, std::span<const ScaledPhiTerm> others,
                                const Scope& scope) {
  constexpr std::size_t kSampledCells = 200'000;
  ScaledPhiTerm scaled{[](const TokenRow& /*row*/, std::span<float> r_wt) { std::ranges::fill(r_wt, -1.0F); },
                       std::vector<std::vector<float>>(scope.modalities.size())};
  for (std::size_t m = 0; m < scope.modalities.size(); ++m) {
    if (!scope.modalities[m]) continue;
    const Range rows = scope.facts.dictionary.rows(m);
    std::vector<float> values;
    for (const std::size_t offset : spread_sample(rows.size(), 1000 + kSampledCells / scope.named.size())) {
      const std::size_t row = rows.begin + offset;
      const Matrix<float> r_wt = sum_terms(others, state, m, {row, row + 1});
      for (const std::size_t t : scope.named) {
        values.push_back(static_cast<float>(state.n_wt[row][t]) + (r_wt.rows() > 0 ? r_wt[0][t] : 0));
      }
    }
    const auto zeros =
        std::min(static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size())), std::ssize(values));
    if (zeros <= 0) continue;
    std::ranges::nth_element(values, values.begin() + zeros - 1);

    for (std::size_t t = 0; t < state.topics(); ++t) {
      scaled.factors[m].push_back(scope.chosen[t] * std::max(values[zeros - 1], 0.0F));
    }
  }
  return scaled;
}

double theta_sparsity(const Mixtures& mixtures, FunctionRef<bool(std::size_t)> counts) {
  std::size_t cells = 0;
  std::size_t zeros = 0;
  for (std::size_t row = 0; row < mixtures.theta.rows(); ++row) {
    for (std::size_t t = 0; t < mixtures.theta.columns() && mixtures.fits[row].explained > 0; ++t) {
      if (!counts(t)) continue;
      ++cells;
      if (mixtures.theta[row][t] == 0) ++zeros;
    }
  }
  return ratio(zeros, cells);
}

void make_adjustable(RegularizerSpec& spec) {
  spec.absolute = true;
  std::get<SmoothTheta>(spec.kind).by_length = true;
}

void fit_theta_sparsity(RegularizerSpec& spec, double share, FunctionRef<double()> measure) {
  double weak = -20;  // log2 of the strength; at 0 a document keeps one topic
  double strong = 0;
  for (int step = 0; step < 10; ++step) {
    const double middle = (weak + strong) / 2;
    spec.tau = -std::exp2(middle);
    (measure() >= share ? strong : weak) = middle;
  }
  spec.tau = -std::exp2(strong);
}

}  // namespace topicsmith
