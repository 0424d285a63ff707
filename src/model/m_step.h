#pragma once

#include <functional>
#include <span>
#include <vector>

#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/model/phi.h"

namespace topicsmith {

class SparseCounters;

/// One token's part of what an M-step starts from, by topic.
struct TokenRow {
  TokenId token;
  std::span<const float> phi;
  std::span<const double> n_wt;
};

/// What an M-step starts from: the old Φ and the new counters, either in full or sparse.
struct PhiState {
  MatrixView<const float> phi;
  MatrixView<const double> n_wt;
  std::optional<kernels::SparsePhi> sparse_phi;  // with these, the two matrices have no rows
  const SparseCounters* sparse_n_wt = nullptr;

  [[nodiscard]] std::size_t topics() const { return sparse_phi ? sparse_phi->topics() : n_wt.columns; }
  /// Writes out one sparse row at a time.
  void for_each_row(Range rows, FunctionRef<void(const TokenRow&)> visit) const;
};

/// Writes one token's r_wt for every topic, to a row of a matrix. Called from many threads.
using PhiTerm = std::function<void(const TokenRow& row, std::span<float> r_wt)>;

/// A Φ regulariser as the M-step sees it.
struct ScaledPhiTerm {
  PhiTerm term;
  std::vector<std::vector<float>> factors;  // by modality and topic; none for a modality that it leaves alone
};

/// Σ factor · r_wt for some rows of one modality. No rows if no term applies to it.
Matrix<float> sum_terms(std::span<const ScaledPhiTerm> terms, const PhiState& state, std::size_t modality, Range rows);

/// φ_wt = norm_w(n_wt + Σ factor · r_wt) within each modality. The state is in full, and `phi` is not its own.
/// Returns the sums that it divided by, by modality and topic; where one is 0 the column stays all zeros.
std::vector<std::vector<double>> m_step(const PhiState& state, const Dictionary& dictionary,
                                        std::span<const ScaledPhiTerm> terms, MatrixView<float> phi,
                                        const Context& context);

/// 1 / a column's sum, or 0 if that is too small. Throws a UsageError if it has overflowed.
float normalizing_factor(double total);

}  // namespace topicsmith
