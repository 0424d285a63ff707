// Building blocks of the kernels. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_ROWS_INL_H
#undef TOPICSMITH_KERNELS_ROWS_INL_H
#else
#define TOPICSMITH_KERNELS_ROWS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kRowPadding>;
using Vector = hn::Vec<Floats>;
inline constexpr Floats kFloats;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);

/// How many vectors of a row are summed in registers at once.
inline constexpr std::size_t kMaxWidth = std::max<std::size_t>(kLanes, 12);

constexpr std::size_t vectors_for(std::size_t columns) { return (columns + kLanes - 1) / kLanes; }

HWY_INLINE float sum_of_lanes(Vector v) { return hn::GetLane(hn::SumOfLanes(kFloats, v)); }

HWY_INLINE void prefetch_row(const float* row, std::size_t vectors) {
  for (std::size_t column = 0; column < vectors * kLanes; column += 16) __builtin_prefetch(row + column);
}

struct WeightedRow {
  const float* row;
  float weight;
};

/// sum[0, kWidth vectors) += Σ_i weight_i · row_i, starting at column `first`.
template <std::size_t kWidth, class Rows>
HWY_INLINE void add_row_slices(const Rows& rows, std::size_t count, std::size_t first, float* HWY_RESTRICT sum) {
  Vector sums[kWidth];
  for (std::size_t k = 0; k < kWidth; ++k) sums[k] = hn::Load(kFloats, sum + first + k * kLanes);
  for (std::size_t i = 0; i < count; ++i) {
    rows.prefetch(i, first, kWidth);
    const WeightedRow next = rows(i);
    const Vector weight = hn::Set(kFloats, next.weight);
    for (std::size_t k = 0; k < kWidth; ++k) {
      sums[k] = hn::MulAdd(weight, hn::Load(kFloats, next.row + first + k * kLanes), sums[k]);
    }
  }
  for (std::size_t k = 0; k < kWidth; ++k) hn::Store(sums[k], kFloats, sum + first + k * kLanes);
}

template <std::size_t kWidth, class Rows>
HWY_INLINE void add_narrow_slices(const Rows& rows, std::size_t count, std::size_t first, std::size_t width,
                                  float* HWY_RESTRICT sum) {
  if (width == kWidth) {
    add_row_slices<kWidth>(rows, count, first, sum);
  } else if constexpr (kWidth > 1) {
    add_narrow_slices<kWidth - 1>(rows, count, first, width, sum);
  }
}

/// sum += Σ_i weight_i · row_i over rows of `vectors` vectors, where rows(i) gives a WeightedRow
/// and rows.prefetch may ask for later ones.
template <class Rows>
HWY_INLINE void add_rows(const Rows& rows, std::size_t count, std::size_t vectors, float* HWY_RESTRICT sum) {
  // Slices of nearly equal width, since a narrow last one would leave the multipliers idle.
  std::size_t done = 0;
  for (std::size_t slices = (vectors + kMaxWidth - 1) / kMaxWidth; slices > 0; --slices) {
    const std::size_t width = slices == 1 ? vectors - done : (vectors - done + slices - 1) / slices;
    add_narrow_slices<kMaxWidth>(rows, count, done * kLanes, width, sum);
    done += width;
  }
}

/// The rows of a dense matrix for a run of a ColumnIndex's entries. Both they and their weights lie scattered, so they
/// are asked for in advance.
class ColumnRows {
 public:
  ColumnRows(const ColumnIndex& index, std::size_t first, std::span<const float> weights, MatrixView<const float> rows)
      : entries_(&index.entries[first]),
        last_(index.entries.size() - 1 - first),
        weights_(weights.data()),
        rows_(rows) {}

  HWY_INLINE WeightedRow operator()(std::size_t i) const {
    return {rows_[entries_[i].row].data(), weights_[entries_[i].cell]};
  }

  HWY_INLINE void prefetch(std::size_t i, std::size_t first, std::size_t vectors) const {
    const ColumnIndex::Entry& later = entries_[std::min(i + 20, last_)];
    __builtin_prefetch(weights_ + later.cell);
    prefetch_row(rows_[later.row].data() + first, vectors);
  }

 private:
  const ColumnIndex::Entry* entries_;
  std::size_t last_;
  const float* weights_;
  MatrixView<const float> rows_;
};

HWY_INLINE void fill_zeros(float* row, std::size_t vectors) {
  for (std::size_t k = 0; k < vectors; ++k) hn::Store(hn::Zero(kFloats), kFloats, row + k * kLanes);
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
