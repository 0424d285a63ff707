#pragma once

#include <functional>
#include <span>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/corpus/dictionary.h"

namespace topicsmith {

/// Writes one token's r_wt for every topic. Called from many threads.
using PhiTerm = std::function<void(TokenId token, std::span<float> r_wt)>;

/// A Φ regulariser as the M-step sees it.
struct ScaledPhiTerm {
  PhiTerm term;
  std::vector<std::vector<float>> factors;  // by modality and topic; none for a modality that it leaves alone
};

/// Σ factor · r_wt for some rows of one modality. No rows if no term applies to it.
Matrix<float> sum_terms(std::span<const ScaledPhiTerm> terms, std::size_t modality, Range rows, std::size_t topics);

/// φ_wt = norm_w(n_wt + Σ factor · r_wt) within each modality. `phi` must not be a matrix that the terms read.
/// Returns the sums that it divided by, by modality and topic; where one is 0 the column stays all zeros.
std::vector<std::vector<double>> m_step(MatrixView<const double> n_wt, const Dictionary& dictionary,
                                        std::span<const ScaledPhiTerm> terms, MatrixView<float> phi,
                                        const Context& context);

/// Σ_w n_wt over some rows.
std::vector<double> column_sums(MatrixView<const double> n_wt, Range rows, const Context& context);

}  // namespace topicsmith
