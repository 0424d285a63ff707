// The innermost loop of EM. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_SWEEP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_SWEEP_INL_H
#undef TOPICSMITH_KERNELS_SWEEP_INL_H
#else
#define TOPICSMITH_KERNELS_SWEEP_INL_H
#endif

#include <algorithm>

#include "topicsmith/kernels/mixtures.h"
#include "topicsmith/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

// Four tokens share one horizontal sum and one division.
using Group = hn::CappedTag<float, 4>;
inline constexpr Group kGroup;
inline constexpr std::size_t kGroupSize = hn::MaxLanes(kGroup);

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE hn::Vec<Group> sum_each(const Vector* vectors) { return vectors[0]; }
#else
template <class Tag>
HWY_INLINE hn::Vec<Group> add_quarters(Tag /*tag*/, hn::Vec<Tag> vector) {
  if constexpr (hn::MaxLanes(Tag()) == kGroupSize) {
    return vector;
  } else {
    const hn::Half<Tag> half;
    return add_quarters(half, hn::Add(hn::LowerHalf(half, vector), hn::UpperHalf(half, vector)));
  }
}

/// Lane i of the result is the sum of all lanes of vectors[i].
HWY_INLINE hn::Vec<Group> sum_each(const Vector* vectors) {
  const hn::Repartition<std::uint64_t, Floats> pairs;
  const auto ab = hn::BitCast(pairs, hn::Add(hn::InterleaveLower(kFloats, vectors[0], vectors[1]),
                                             hn::InterleaveUpper(kFloats, vectors[0], vectors[1])));
  const auto cd = hn::BitCast(pairs, hn::Add(hn::InterleaveLower(kFloats, vectors[2], vectors[3]),
                                             hn::InterleaveUpper(kFloats, vectors[2], vectors[3])));
  return add_quarters(kFloats, hn::Add(hn::BitCast(kFloats, hn::InterleaveLower(pairs, ab, cd)),
                                       hn::BitCast(kFloats, hn::InterleaveUpper(pairs, ab, cd))));
}
#endif

/// One sweep over a document's packed rows of Φ: ratio_w = n_dw / (φ_w · θ), and sum = Σ_w ratio_w φ_w.
/// With kVectors > 0 the row length is a constant and the sum stays in registers.
template <std::size_t kVectors>
struct Sweep {
  const float* HWY_RESTRICT rows;
  const float* HWY_RESTRICT counts;
  const float* HWY_RESTRICT theta;
  float* HWY_RESTRICT ratios;
  float* HWY_RESTRICT sum;
  std::size_t vectors;

  using Sums = Vector[std::max<std::size_t>(kVectors, 1)];

  /// Stores p(w|d) for the group at `ahead`, and adds up the group at `behind`, whose ratios are known.
  template <bool kMultiply, bool kAdd>
  HWY_INLINE void step(std::size_t ahead, std::size_t behind, Sums& sums) const {
    const std::size_t stride = (kVectors > 0 ? kVectors : vectors) * kLanes;
    Vector products[kGroupSize];
    Vector weights[kGroupSize];
    for (std::size_t i = 0; i < kGroupSize; ++i) {
      products[i] = hn::Zero(kFloats);
      if constexpr (kAdd) weights[i] = hn::Set(kFloats, ratios[behind + i]);
    }
#pragma GCC unroll 8
    for (std::size_t t = 0; t < stride; t += kLanes) {
      if constexpr (kMultiply) {
        const Vector shares = hn::Load(kFloats, theta + t);
        for (std::size_t i = 0; i < kGroupSize; ++i) {
          products[i] = hn::MulAdd(hn::Load(kFloats, rows + (ahead + i) * stride + t), shares, products[i]);
        }
      }
      if constexpr (kAdd) {
        Vector total = kVectors > 0 ? sums[t / kLanes] : hn::Load(kFloats, sum + t);
        for (std::size_t i = 0; i < kGroupSize; ++i) {
          total = hn::MulAdd(hn::Load(kFloats, rows + (behind + i) * stride + t), weights[i], total);
        }
        if constexpr (kVectors > 0) {
          sums[t / kLanes] = total;
        } else {
          hn::Store(total, kFloats, sum + t);
        }
      }
    }
    if constexpr (kMultiply) hn::Store(sum_each(products), kGroup, ratios + ahead);
  }

  /// Turns a group's p(w|d) into its ratios.
  HWY_INLINE void divide(std::size_t first) const {
    const auto p = hn::Load(kGroup, ratios + first);
    const auto possible = hn::Ge(p, hn::Set(kGroup, kMinProbability));
    hn::Store(hn::IfThenElseZero(possible, hn::Div(hn::Load(kGroup, counts + first), p)), kGroup, ratios + first);
  }

  HWY_INLINE void find_ratios(std::size_t tokens) const {
    Sums unused;
    for (std::size_t i = 0; i < tokens; i += kGroupSize) step<true, false>(i, 0, unused);
    for (std::size_t i = 0; i < tokens; i += kGroupSize) divide(i);
  }

  /// A pipeline of product, division and sum. Each trails the one before by enough groups to hide its latency, and by
  /// few enough to find the rows still cached.
  HWY_INLINE void run(std::size_t tokens) const {
    constexpr std::size_t kLag = kGroupSize * (kVectors == 0 ? 1 : 2);
    Sums sums;
    for (Vector& total : sums) total = hn::Zero(kFloats);
    if constexpr (kVectors == 0) fill_zeros(sum, vectors);
    const std::size_t head = std::min(tokens, 2 * kLag);
    const std::size_t divided = head / 2 / kGroupSize * kGroupSize;
    for (std::size_t i = 0; i < head; i += kGroupSize) step<true, false>(i, 0, sums);
    for (std::size_t i = 0; i < divided; i += kGroupSize) divide(i);
    for (std::size_t i = head; i < tokens; i += kGroupSize) {
      divide(i - kLag);
      step<true, true>(i, i - 2 * kLag, sums);
    }
    for (std::size_t i = tokens - head + divided; i < tokens; i += kGroupSize) divide(i);
    for (std::size_t i = tokens - head; i < tokens; i += kGroupSize) step<false, true>(0, i, sums);
    for (std::size_t k = 0; k < kVectors; ++k) hn::Store(sums[k], kFloats, sum + k * kLanes);
  }
};

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
