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

/// The rows of Φ that the next documents need. The sweeps ask for one at every other step, so that memory and the
/// multipliers work at the same time.
struct Upcoming {
  const std::uint32_t* next = nullptr;  // tokens
  const std::uint32_t* end = nullptr;
  const float* phi = nullptr;

  HWY_INLINE void fetch(std::size_t vectors) {
    if (next < end) prefetch_row(phi + *next++ * padded(vectors * kLanes), vectors);
  }
};

/// One sweep over a document's rows of Φ: ratio_w = n_dw / (φ_w · θ), and n_td = θ_t Σ_w ratio_w φ_wt.
struct Sweep {
  const float* const* rows;  // φ_w of each token
  const float* counts;
  const float* theta;
  float* ratios;
  float* n_td;
  std::size_t tokens;  // in whole groups
  std::size_t vectors;
  Upcoming upcoming;
  const float* tiles = nullptr;  // a copy of short rows
  bool backward = false;         // each sweep starts where the last ended, with the rows that L1 still holds
};

/// The code for one length of rows.
struct Sweeper {
  void (*prepare)(Sweep&);            // once for a document
  void (*count_topics)(Sweep&);       // leaves the ratios undefined
  void (*find_ratios)(const Sweep&);  // and no n_td
};

template <class Tag>
HWY_INLINE hn::Vec<Tag> ratio_of(Tag tag, hn::Vec<Tag> count, hn::Vec<Tag> p) {
  return hn::IfThenElseZero(hn::Ge(p, hn::Set(tag, kMinProbability)), hn::Div(count, p));
}

/// Sweeps the rows where they lie, as copying long ones costs several sweeps. With kVectors > 0 their length is a
/// constant and the sum stays in registers.
template <std::size_t kVectors>
class RowSweep {
 public:
  static void prepare(Sweep& /*sweep*/) {}

  /// The sum trails the products by enough groups to hide the division's latency, and by few enough to find the rows
  /// still cached.
  static void count_topics(Sweep& sweep) {
    constexpr std::size_t kLag = kVectors > 0 && kVectors <= 8 ? 4 : 2;
    const RowSweep rows(sweep);
    const std::size_t vectors = rows.vectors();
    Sums sums;
    for (Vector& total : sums) total = hn::Zero(kFloats);
    if constexpr (kVectors == 0) fill_zeros(sweep.n_td, sweep.vectors);
    const std::size_t groups = sweep.tokens / kGroupSize;
    const std::size_t head = std::min(groups, kLag);
    const std::size_t move = sweep.backward ? -kGroupSize : kGroupSize;
    std::size_t ahead = sweep.backward ? sweep.tokens - kGroupSize : 0;
    std::size_t behind = ahead;
    Upcoming upcoming = sweep.upcoming;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < head; ++i, ahead += move) rows.step<true, false>(ahead, 0, sums);
    for (std::size_t i = head; i < groups; ++i, ahead += move, behind += move) {
      if (i % 2 == 0) upcoming.fetch(vectors);
      rows.step<true, true>(ahead, behind, sums);
    }
#pragma GCC unroll 1
    for (std::size_t i = 0; i < head; ++i, behind += move) rows.step<false, true>(0, behind, sums);
#pragma GCC unroll 16
    for (std::size_t k = 0; k < vectors; ++k) {
      const Vector sum = kVectors > 0 ? sums[k] : hn::Load(kFloats, rows.sum_ + k * kLanes);
      hn::Store(hn::Mul(sum, hn::Load(kFloats, rows.theta_ + k * kLanes)), kFloats, rows.sum_ + k * kLanes);
    }
    sweep.upcoming = upcoming;
    sweep.backward = !sweep.backward;
  }

  static void find_ratios(const Sweep& sweep) {
    const RowSweep rows(sweep);
    Sums unused;
    for (std::size_t i = 0; i < sweep.tokens; i += kGroupSize)
      rows.step<true, false>(sweep.backward ? sweep.tokens - kGroupSize - i : i, 0, unused);
  }

 private:
  using Sums = Vector[std::max<std::size_t>(kVectors, 1)];

  HWY_INLINE explicit RowSweep(const Sweep& sweep)
      : rows_(sweep.rows),
        counts_(sweep.counts),
        theta_(sweep.theta),
        ratios_(sweep.ratios),
        sum_(sweep.n_td),
        vectors_(sweep.vectors) {}

  [[nodiscard]] HWY_INLINE std::size_t vectors() const { return kVectors > 0 ? kVectors : vectors_; }

  /// Stores the ratios of the group at `ahead`, and adds up the group at `behind`, whose ratios are known.
  template <bool kMultiply, bool kAdd>
  HWY_INLINE void step(std::size_t ahead, std::size_t behind, Sums& sums) const {
    const std::size_t stride = vectors() * kLanes;
    Vector products[kGroupSize];
    Vector weights[kGroupSize];
    const float* multiplied[kGroupSize];
    const float* added[kGroupSize];
    for (std::size_t i = 0; i < kGroupSize; ++i) {
      products[i] = hn::Zero(kFloats);
      multiplied[i] = rows_[ahead + i];
      added[i] = rows_[behind + i];
      if constexpr (kAdd) weights[i] = hn::Set(kFloats, ratios_[behind + i]);
    }
#pragma GCC unroll 16
    for (std::size_t t = 0; t < stride; t += kLanes) {
      if constexpr (kMultiply) {
        const Vector shares = hn::Load(kFloats, theta_ + t);
        for (std::size_t i = 0; i < kGroupSize; ++i) {
          products[i] = hn::MulAdd(hn::Load(kFloats, multiplied[i] + t), shares, products[i]);
        }
      }
      if constexpr (kAdd) {
        Vector total = kVectors > 0 ? sums[t / kLanes] : hn::Load(kFloats, sum_ + t);
        for (std::size_t i = 0; i < kGroupSize; ++i) {
          total = hn::MulAdd(hn::Load(kFloats, added[i] + t), weights[i], total);
        }
        if constexpr (kVectors > 0) {
          sums[t / kLanes] = total;
        } else {
          hn::Store(total, kFloats, sum_ + t);
        }
      }
    }
    if constexpr (kMultiply)
      hn::Store(ratio_of(kGroup, hn::Load(kGroup, counts_ + ahead), sum_each(products)), kGroup, ratios_ + ahead);
  }

  const float* const* HWY_RESTRICT rows_;
  const float* HWY_RESTRICT counts_;
  const float* HWY_RESTRICT theta_;
  float* HWY_RESTRICT ratios_;
  float* HWY_RESTRICT sum_;
  std::size_t vectors_;
};

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
