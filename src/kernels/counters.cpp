#include "topicsmith/kernels/counters.h"

#include <algorithm>

#include "topicsmith/kernels/mixtures.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/counters.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

#include "topicsmith/kernels/rows-inl.h"

// The plain loops here are vectorised by the compiler, once for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

void add_token_counters(const CounterJob& job, Range tokens) {
  constexpr std::size_t kFloatRun = 512;  // terms summed in float before they move to the double counter
  const std::size_t vectors = vectors_for(job.phi.columns);
  Matrix<float> buffer(1, job.phi.columns);
  float* HWY_RESTRICT sum = buffer.view().data;
  for (std::size_t i = tokens.begin; i < tokens.end; ++i) {
    const float* HWY_RESTRICT phi = job.phi[job.by_token.columns[i]].data();
    double* HWY_RESTRICT n_wt = job.n_wt[job.by_token.columns[i]].data();
    const std::size_t end = job.by_token.offsets[i + 1];
    for (std::size_t begin = job.by_token.offsets[i]; begin < end; begin += kFloatRun) {
      const ColumnRows rows(job.by_token, begin, job.ratios, job.theta);
      fill_zeros(sum, vectors);
      add_rows(rows, std::min(kFloatRun, end - begin), vectors, sum);
      for (std::size_t t = 0; t < vectors * kLanes; ++t) n_wt[t] += static_cast<double>(sum[t] * phi[t]);
    }
  }
}

void clip_rows(MatrixView<const double> n_wt, MatrixView<const float> r_wt, MatrixView<float> out,
               double* HWY_RESTRICT sums) {
  const Matrix<float> zeros(1, n_wt.columns);
  for (std::size_t row = 0; row < n_wt.rows; ++row) {
    const double* HWY_RESTRICT counts = n_wt[row].data();
    const float* HWY_RESTRICT terms = r_wt.rows == 0 ? zeros[0].data() : r_wt[row].data();
    float* HWY_RESTRICT clipped = out[row].data();
    for (std::size_t t = 0; t < n_wt.columns; ++t) {
      // Rounded first, so that a term of -n_wt cancels exactly.
      const float value = static_cast<float>(counts[t]) + terms[t];
      clipped[t] = value > 0 ? value : 0;
    }
    for (std::size_t t = 0; t < n_wt.columns; ++t) sums[t] += static_cast<double>(clipped[t]);
  }
}

void scale_rows(MatrixView<float> rows, const float* HWY_RESTRICT factors) {
  for (std::size_t row = 0; row < rows.rows; ++row) {
    float* HWY_RESTRICT values = rows[row].data();
    for (std::size_t t = 0; t < rows.columns; ++t) {
      const float scaled = values[t] * factors[t];
      values[t] = scaled >= kMinProbability ? scaled : 0;
    }
  }
}

bool share_among(std::span<float> values, float added) {
  Vector sum = hn::Zero(kFloats);
  for (std::size_t t = 0; t < values.size(); t += kLanes) {
    const Vector clipped = hn::Max(hn::Load(kFloats, &values[t]), hn::Zero(kFloats));
    sum = hn::Add(sum, hn::IfThenElseZero(hn::FirstN(kFloats, values.size() - t), clipped));
  }
  const float kept = sum_of_lanes(sum);
  const bool enough = kept > 1e-20F * added;
  const Vector factor = hn::Set(kFloats, enough ? 1 + added / kept : 1);
  for (std::size_t t = 0; t < values.size(); t += kLanes) {
    const Vector old = hn::Load(kFloats, &values[t]);
    const Vector grown = hn::Mul(hn::Max(old, hn::Zero(kFloats)), factor);
    hn::Store(hn::IfThenElse(hn::FirstN(kFloats, values.size() - t), grown, old), kFloats, &values[t]);
  }
  return enough;
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(add_token_counters);
HWY_EXPORT(clip_rows);
HWY_EXPORT(scale_rows);
HWY_EXPORT(share_among);

void add_counters(const CounterJob& job, Range tokens) { HWY_DYNAMIC_DISPATCH(add_token_counters)(job, tokens); }

void clip_counters(MatrixView<const double> n_wt, MatrixView<const float> r_wt, MatrixView<float> out,
                   std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(clip_rows)(n_wt, r_wt, out, sums.data());
}

bool add_in_proportion(std::span<float> values, float added) {
  return HWY_DYNAMIC_DISPATCH(share_among)(values, added);
}

void scale_columns(MatrixView<float> rows, std::span<const float> factors) {
  HWY_DYNAMIC_DISPATCH(scale_rows)(rows, factors.data());
}

}  // namespace topicsmith::kernels
#endif
