#include "topicsmith/model/m_step.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "topicsmith/kernels/counters.h"
#include "topicsmith/model/rows/sparse_counters.h"

namespace topicsmith {
namespace {

constexpr std::size_t kGrain = 512;

}  // namespace

void PhiState::for_each_row(Range rows, FunctionRef<void(const TokenRow&)> visit) const {
  if (!sparse_phi) {
    for (std::size_t w = rows.begin; w < rows.end; ++w) visit({static_cast<TokenId>(w), phi[w], n_wt[w]});
    return;
  }
  PhiReader reader({*sparse_phi, nullptr});
  std::vector<double> counts(topics());
  for (std::size_t w = rows.begin; w < rows.end; ++w) {
    sparse_n_wt->for_each(w, [&](std::size_t t, float count) { counts[t] = count; });
    visit({static_cast<TokenId>(w), reader[w], counts});
    sparse_n_wt->for_each(w, [&](std::size_t t, float /*count*/) { counts[t] = 0; });
  }
}

Matrix<float> sum_terms(std::span<const ScaledPhiTerm> terms, const PhiState& state, std::size_t modality, Range rows) {
  Matrix<float> sum;
  Matrix<float> buffer(1, state.topics());
  const std::span<float> r_wt = buffer[0];
  for (const ScaledPhiTerm& scaled : terms) {
    const std::vector<float>& factors = scaled.factors[modality];
    if (factors.empty()) continue;
    if (sum.rows() == 0) sum = Matrix<float>(rows.size(), r_wt.size());
    state.for_each_row(rows, [&](const TokenRow& row) {
      scaled.term(row, r_wt);
      const std::span<float> target = sum[row.token - rows.begin];
      for (std::size_t t = 0; t < target.size(); ++t) target[t] += factors[t] * r_wt[t];
    });
  }
  return sum;
}

std::vector<std::vector<double>> m_step(const PhiState& state, const Dictionary& dictionary,
                                        std::span<const ScaledPhiTerm> terms, MatrixView<float> phi,
                                        const Context& context) {
  std::vector<std::vector<double>> totals;
  for (std::size_t modality = 0; modality < dictionary.modality_count(); ++modality) {
    const Range tokens = dictionary.rows(modality);
    totals.push_back(parallel_sum(context, tokens, kGrain, phi.columns, [&](Range rows, std::span<double> sums) {
      kernels::clip_counters(state.n_wt.slice(rows.begin, rows.size()), sum_terms(terms, state, modality, rows),
                             phi.slice(rows.begin, rows.size()), sums);
    }));
    std::vector<float> factors;
    for (double& total : totals.back()) {
      if (factors.emplace_back(normalizing_factor(total)) == 0) total = 0;
    }
    parallel_for(context, tokens, kGrain,
                 [&](Range rows) { kernels::scale_columns(phi.slice(rows.begin, rows.size()), factors); });
  }
  return totals;
}

float normalizing_factor(double total) {
  if (!std::isfinite(total)) throw UsageError("a regulariser is so strong that its terms overflow; weaken it");
  return total < std::numeric_limits<float>::min() ? 0 : static_cast<float>(1 / total);
}

}  // namespace topicsmith
