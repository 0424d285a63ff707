// One head of attention over one text. Highway includes this file once per instruction set.
#if defined(TOPICSMITH_KERNELS_ATTENTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TOPICSMITH_KERNELS_ATTENTION_INL_H
#undef TOPICSMITH_KERNELS_ATTENTION_INL_H
#else
#define TOPICSMITH_KERNELS_ATTENTION_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "topicsmith/kernels/rows-inl.h"
#include "topicsmith/kernels/transformer.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

inline constexpr hn::RebindToSigned<Floats> kIntegers;
inline constexpr hn::RebindToUnsigned<Floats> kWords;

HWY_INLINE float largest_lane(Vector v) { return hn::GetLane(hn::MaxOfLanes(kFloats, v)); }

/// The coefficients go from the constant up.
template <class... Higher>
HWY_INLINE Vector polynomial(Vector x, float constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return hn::Set(kFloats, constant);
  } else {
    return hn::MulAdd(polynomial(x, higher...), x, hn::Set(kFloats, constant));
  }
}

/// 2ˣ for x ≤ 0, to one part in 10,000. It stops at 2⁻⁶⁰, so that no product of it is denormal.
HWY_INLINE Vector power_of_two(Vector x) {
  const Vector rounder = hn::Set(kFloats, 0x1.8p23F);  // adding it leaves round(x) in the low bits
  const Vector bounded = hn::Max(x, hn::Set(kFloats, -60));
  const Vector whole = hn::Add(bounded, rounder);
  const Vector rest =
      // NOLINTNEXTLINE(modernize-use-std-numbers): a fitted coefficient, and not ln 2
      polynomial(hn::Sub(bounded, hn::Sub(whole, rounder)), 1.0F, 0.69328302F, 0.24221102F, 0.05500861F);
  return hn::BitCast(kFloats, hn::Add(hn::BitCast(kWords, rest), hn::ShiftLeft<23>(hn::BitCast(kWords, whole))));
}

/// Reads one row of a product as floats.
class ProductRow {
 public:
  HWY_INLINE ProductRow(const ProductRows& rows, std::size_t row)
      : row_scale_(hn::Set(kFloats, rows.row_scales[row])),
        sums_(rows.sums[row].data()),
        offsets_(rows.offsets),
        scales_(rows.scales),
        biases_(rows.biases) {}

  HWY_INLINE Vector operator()(std::size_t column) const {
    const auto sum = hn::Sub(hn::Load(kIntegers, sums_ + column), hn::Load(kIntegers, offsets_ + column));
    return hn::MulAdd(hn::ConvertTo(kFloats, sum), hn::Mul(row_scale_, hn::Load(kFloats, scales_ + column)),
                      hn::Load(kFloats, biases_ + column));
  }

 private:
  Vector row_scale_;
  const std::int32_t* sums_;
  const std::int32_t* offsets_;
  const float* scales_;
  const float* biases_;
};

/// sums[r][w] = Σ_k a[r · a_stride + k] · (the vector at b + k · k_step + w · w_step)
template <std::size_t kRows, std::size_t kWidth>
HWY_INLINE void multiply_tile(const float* a, std::size_t a_stride, const float* b, std::size_t k_step,
                              std::size_t w_step, std::size_t depth, Vector (&sums)[kRows][kWidth]) {
  for (std::size_t r = 0; r < kRows; ++r) {
    for (std::size_t w = 0; w < kWidth; ++w) sums[r][w] = hn::Zero(kFloats);
  }
  for (std::size_t k = 0; k < depth; ++k) {
    Vector row[kWidth];
    for (std::size_t w = 0; w < kWidth; ++w) row[w] = hn::Load(kFloats, b + k * k_step + w * w_step);
    for (std::size_t r = 0; r < kRows; ++r) {
      const Vector factor = hn::Set(kFloats, a[r * a_stride + k]);
      for (std::size_t w = 0; w < kWidth; ++w) sums[r][w] = hn::MulAdd(factor, row[w], sums[r][w]);
    }
  }
}

class Head {
 public:
  HWY_INLINE Head(std::size_t tokens, std::size_t size, float* scratch)
      : tokens_(tokens),
        size_(size),
        stride_(padded(tokens)),
        queries_(scratch),
        keys_(queries_ + stride_ * size),
        values_(keys_ + stride_ * size),
        scores_(values_ + stride_ * size) {
    // Tiles run past the last token. Their results there are dropped, but stale denormals would slow them.
    std::fill(queries_ + tokens * size, keys_, 0.0F);
    std::fill(values_ - kRowPadding * size, values_, 0.0F);
  }

  HWY_INLINE void read(const ProductRows& qkv, std::size_t first_column) const {
    for (std::size_t token = 0; token < tokens_; ++token) {
      const ProductRow row(qkv, token);
      for (std::size_t d = 0; d < size_; d += kLanes) {
        const std::size_t column = first_column + d;
        hn::Store(row(column), kFloats, queries_ + token * size_ + d);
        hn::Store(row(column + 2 * size_), kFloats, values_ + token * size_ + d);
        alignas(64) float key[kLanes];
        hn::Store(row(column + size_), kFloats, key);
        float* lane = keys_ + (token / kLanes * size_ + d) * kLanes + token % kLanes;
        for (std::size_t i = 0; i < kLanes; ++i) lane[i * kLanes] = key[i];
      }
    }
  }

  HWY_INLINE void attend(float* out, std::size_t out_stride) const {
    std::size_t first = 0;
    if constexpr (kLanes == 16) {  // with AVX-512 come 32 registers
      for (; first + 4 < tokens_; first += 8) attend_rows<8>(first, out, out_stride);
    }
    for (; first < tokens_; first += 4) attend_rows<4>(first, out, out_stride);
  }

 private:
  template <std::size_t kRows>
  HWY_INLINE void attend_rows(std::size_t first, float* out, std::size_t out_stride) const {
    const std::size_t vectors = vectors_for(tokens_);
    std::size_t done = 0;
    for (; done + 2 <= vectors; done += 2) score<kRows, 2>(first, done);
    if (done < vectors) score<kRows, 1>(first, done);

    Vector totals[kRows];
    exponentiate(totals);

    for (done = 0; done + 2 * kLanes <= size_; done += 2 * kLanes)
      average<kRows, 2>(first, done, totals, out, out_stride);
    if (done < size_) average<kRows, 1>(first, done, totals, out, out_stride);
  }

  template <std::size_t kRows, std::size_t kWidth>
  HWY_INLINE void score(std::size_t first, std::size_t vector) const {
    Vector sums[kRows][kWidth];
    multiply_tile(queries_ + first * size_, size_, keys_ + vector * size_ * kLanes, kLanes, size_ * kLanes, size_,
                  sums);
    for (std::size_t r = 0; r < kRows; ++r) {
      for (std::size_t w = 0; w < kWidth; ++w)
        hn::Store(sums[r][w], kFloats, scores_ + r * stride_ + (vector + w) * kLanes);
    }
  }

  /// Scores become weights, which sum to `totals`. The rows go side by side to hide the latencies.
  template <std::size_t kRows>
  HWY_INLINE void exponentiate(Vector (&totals)[kRows]) const {
    const std::size_t last = (tokens_ - 1) / kLanes * kLanes;
    const auto real = hn::FirstN(kFloats, tokens_ - last);
    Vector tops[kRows];
    for (std::size_t r = 0; r < kRows; ++r) {
      float* end = scores_ + r * stride_ + last;
      tops[r] = hn::IfThenElse(real, hn::Load(kFloats, end), hn::Set(kFloats, -1e30F));
      hn::Store(tops[r], kFloats, end);
      totals[r] = hn::Zero(kFloats);
    }
    for (std::size_t i = 0; i < last; i += kLanes) {
      for (std::size_t r = 0; r < kRows; ++r) tops[r] = hn::Max(tops[r], hn::Load(kFloats, scores_ + r * stride_ + i));
    }
    for (Vector& top : tops) top = hn::MaxOfLanes(kFloats, top);
    for (std::size_t i = 0; i <= last; i += kLanes) {
      for (std::size_t r = 0; r < kRows; ++r) {
        float* scores = scores_ + r * stride_ + i;
        const Vector weights = power_of_two(hn::Sub(hn::Load(kFloats, scores), tops[r]));
        hn::Store(weights, kFloats, scores);
        totals[r] = hn::Add(totals[r], weights);
      }
    }
    for (Vector& total : totals) total = hn::SumOfLanes(kFloats, total);
  }

  template <std::size_t kRows, std::size_t kWidth>
  HWY_INLINE void average(std::size_t first, std::size_t column, const Vector (&totals)[kRows], float* out,
                          std::size_t out_stride) const {
    Vector sums[kRows][kWidth];
    multiply_tile(scores_, stride_, values_ + column, size_, kLanes, tokens_, sums);
    for (std::size_t r = 0; r < kRows; ++r) {
      if (first + r >= tokens_) break;
      const Vector share = hn::Div(hn::Set(kFloats, 1), totals[r]);
      for (std::size_t w = 0; w < kWidth; ++w)
        hn::Store(hn::Mul(sums[r][w], share), kFloats, out + (first + r) * out_stride + column + w * kLanes);
    }
  }

  std::size_t tokens_;
  std::size_t size_;
  std::size_t stride_;
  float* queries_;  // tokens × size
  float* keys_;     // for each vector of tokens, size × lanes
  float* values_;   // tokens × size
  float* scores_;   // a few queries × stride
};

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
