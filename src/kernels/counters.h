#pragma once

#include <span>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith::kernels {

struct CounterJob {
  const ColumnIndex& by_token;
  std::span<const float> ratios;  // n_dw / p(w|d) for each cell
  MatrixView<const float> theta;  // documents × topics
  MatrixView<const float> phi;    // tokens × topics
  MatrixView<double> n_wt;        // in and out: tokens × topics
};

/// n_wt += φ_wt Σ_d ratio_dw θ_td for these entries of by_token.columns, in document order.
void add_counters(const CounterJob& job, Range tokens);

/// out = max(n_wt + r_wt, 0), and its column sums are added to `sums`. An r_wt with no rows stands for zeros.
void clip_counters(MatrixView<const double> n_wt, MatrixView<const float> r_wt, MatrixView<float> out,
                   std::span<double> sums);

/// Multiplies each column by its factor, and sets results below kMinProbability to 0.
void scale_columns(MatrixView<float> rows, std::span<const float> factors);

/// Clips the start of a padded row at 0, and shares `added` among it in proportion. False if too little is left to.
bool add_in_proportion(std::span<float> values, float added);

}  // namespace topicsmith::kernels
