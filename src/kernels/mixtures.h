#pragma once

#include <functional>
#include <span>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith::kernels {

/// Probabilities below this count as 0, which also keeps every product clear of denormals.
inline constexpr float kMinProbability = 1e-16F;

struct InnerPass {
  std::size_t document;          // in the corpus
  int number;                    // from 0
  float length;                  // Σ_w n_dw
  std::span<const float> theta;  // before this pass
  std::span<const float> n_td;
};

/// Adds the regularisers' r_td to `sum`, which starts as n_td.
using ThetaHook = std::function<void(const InnerPass&, std::span<float> sum)>;

struct DocumentFit {
  float log_likelihood = 0;     // Σ_w n_dw ln p(w|d), over the tokens with p(w|d) > 0
  float explained = 0;          // Σ_w n_dw over those tokens
  bool has_impossible = false;  // whether there are others
};

struct MixtureJob {
  const SparseMatrix& counts;     // documents × tokens
  std::size_t first_document;     // the number of its first row
  MatrixView<const float> phi;    // tokens × topics
  MatrixView<const float> start;  // θ before the first pass: one row for all, or one for each document
  int passes;
  const ThetaHook& hook;  // may be empty

  MatrixView<float> theta;      // out: documents × topics
  std::span<float> ratios;      // out: n_dw / p(w|d) under the final θ, for each cell of the counts
  std::span<DocumentFit> fits;  // out: one per document
};

/// Repeats θ_t ← norm_t(θ_t Σ_w n_dw φ_wt / p(w|d) + r_td) for each of the documents.
/// If regularisers clip every topic away, the one with the largest n_td takes all.
void fit_mixtures(const MixtureJob& job, Range documents);

}  // namespace topicsmith::kernels
