#include "topicsmith/model/m_step.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "topicsmith/kernels/counters.h"

namespace topicsmith {
namespace {

constexpr std::size_t kGrain = 512;

}  // namespace

Matrix<float> sum_terms(std::span<const ScaledPhiTerm> terms, std::size_t modality, Range rows, std::size_t topics) {
  Matrix<float> sum;
  std::vector<float> r_wt(topics);
  for (const ScaledPhiTerm& scaled : terms) {
    const std::vector<float>& factors = scaled.factors[modality];
    if (factors.empty()) continue;
    if (sum.rows() == 0) sum = Matrix<float>(rows.size(), topics);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      scaled.term(static_cast<TokenId>(row), r_wt);
      const std::span<float> target = sum[row - rows.begin];
      for (std::size_t t = 0; t < topics; ++t) target[t] += factors[t] * r_wt[t];
    }
  }
  return sum;
}

std::vector<std::vector<double>> m_step(MatrixView<const double> n_wt, const Dictionary& dictionary,
                                        std::span<const ScaledPhiTerm> terms, MatrixView<float> phi,
                                        const Context& context) {
  std::vector<std::vector<double>> totals;
  for (std::size_t modality = 0; modality < dictionary.modality_count(); ++modality) {
    const Range tokens = dictionary.rows(modality);
    totals.push_back(parallel_sum(context, tokens, kGrain, phi.columns, [&](Range rows, std::span<double> sums) {
      kernels::clip_counters(n_wt.slice(rows.begin, rows.size()), sum_terms(terms, modality, rows, phi.columns),
                             phi.slice(rows.begin, rows.size()), sums);
    }));
    std::vector<float> factors;
    for (double& total : totals.back()) {
      if (!std::isfinite(total)) throw UsageError("a regulariser is so strong that its terms overflow; weaken it");
      if (total < std::numeric_limits<float>::min()) total = 0;
      factors.push_back(static_cast<float>(ratio(1, total)));
    }
    parallel_for(context, tokens, kGrain,
                 [&](Range rows) { kernels::scale_columns(phi.slice(rows.begin, rows.size()), factors); });
  }
  return totals;
}

std::vector<double> column_sums(MatrixView<const double> n_wt, Range rows, const Context& context) {
  return parallel_sum(context, rows, kGrain, n_wt.columns, [&](Range piece, std::span<double> sums) {
    for (std::size_t row = piece.begin; row < piece.end; ++row) {
      std::ranges::transform(sums, n_wt[row], sums.begin(), std::plus());
    }
  });
}

}  // namespace topicsmith
