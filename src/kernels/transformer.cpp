#include "topicsmith/kernels/transformer.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/transformer.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

#include "topicsmith/kernels/attention-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {
namespace {

constexpr float kSpread = 32;

HWY_INLINE void butterfly(Vector& a, Vector& b) {
  const Vector sum = hn::Add(a, b);
  b = hn::Sub(a, b);
  a = sum;
}

/// Writes a turned row, and returns its largest magnitude. A block is 8 runs of 16 columns, and H = H₈ ⊗ H₄ joins the
/// runs, and each four neighbours in a run. That is the same matrix at any width of vectors, and needs few shuffles.
template <class Values>
HWY_INLINE float turn(std::size_t width, const Values& values, float* out) {
  Vector largest[2] = {hn::Zero(kFloats), hn::Zero(kFloats)};
#if HWY_TARGET != HWY_SCALAR
  alignas(16) static constexpr float kSigns[2][4] = {{1, -1, 1, -1}, {1, 1, -1, -1}};
  const Vector odd = hn::LoadDup128(kFloats, kSigns[0]);
  const Vector upper = hn::LoadDup128(kFloats, kSigns[1]);
#endif
  for (std::size_t block = 0; block < width; block += kTurnedBlock) {
    for (std::size_t first = block; first < block + 16; first += kLanes) {
      Vector v[8];
      HWY_UNROLL(8)
      for (std::size_t run = 0; run < 8; ++run) v[run] = values(first + 16 * run);
      for (std::size_t i = 0; i < 4; ++i) butterfly(v[2 * i], v[2 * i + 1]);
      for (std::size_t i = 0; i < 4; ++i) butterfly(v[i + (i & 2)], v[i + (i & 2) + 2]);
      for (std::size_t i = 0; i < 4; ++i) butterfly(v[i], v[i + 4]);
      HWY_UNROLL(8)
      for (std::size_t run = 0; run < 8; ++run) {
#if HWY_TARGET != HWY_SCALAR
        v[run] = hn::MulAdd(v[run], odd, hn::Shuffle2301(v[run]));
        v[run] = hn::MulAdd(v[run], upper, hn::Shuffle1032(v[run]));
        largest[run % 2] = hn::Max(largest[run % 2], hn::Abs(v[run]));
#endif
        hn::Store(v[run], kFloats, out + first + 16 * run);
      }
    }
  }
#if HWY_TARGET == HWY_SCALAR
  for (float* four = out; four < out + width; four += 4) {
    Vector v[4];
    for (std::size_t i = 0; i < 4; ++i) v[i] = hn::Load(kFloats, four + i);
    for (std::size_t i = 0; i < 2; ++i) butterfly(v[2 * i], v[2 * i + 1]);
    for (std::size_t i = 0; i < 2; ++i) butterfly(v[i], v[i + 2]);
    for (std::size_t i = 0; i < 4; ++i) {
      hn::Store(v[i], kFloats, four + i);
      largest[0] = hn::Max(largest[0], hn::Abs(v[i]));
    }
  }
#endif
  return largest_lane(hn::Max(largest[0], largest[1]));
}

/// Writes 128 + round(value / scale), and returns the scale. Four runs become the four bytes of each lane, which takes
/// no shuffle.
HWY_INLINE float round_to_bytes(const float* values, std::size_t width, float largest, std::uint8_t* out) {
  const float scale = std::max(largest, 1e-30F) / 127;
  const Vector inverse = hn::Set(kFloats, 1 / scale);
  const auto byte = [&](std::size_t column) HWY_ATTR {
    return hn::BitCast(kWords,
                       hn::MulAdd(hn::Load(kFloats, values + column), inverse, hn::Set(kFloats, 0x1p23F + 128)));
  };
  for (std::size_t block = 0; block < width; block += 64) {
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      // The exponent of 2²³ is in the top byte, which the shifts push out.
      const auto low =
          hn::Or(hn::And(byte(block + lane), hn::Set(kWords, 255)), hn::ShiftLeft<8>(byte(block + lane + 16)));
      const auto high = hn::Or(hn::ShiftLeft<16>(byte(block + lane + 32)), hn::ShiftLeft<24>(byte(block + lane + 48)));
      hn::Store(hn::Or(low, high), kWords, reinterpret_cast<std::uint32_t*>(out + block) + lane);
    }
  }
  return scale;
}

template <class Values>
HWY_INLINE void quantize(std::size_t width, const Values& values, float* scratch, ByteRows out, std::size_t row) {
  out.scales[row] = round_to_bytes(scratch, width, turn(width, values, scratch), out.values + row * width);
}

struct StoredRow {
  const float* values;

  HWY_INLINE Vector operator()(std::size_t column) const { return hn::Load(kFloats, values + column); }
};

/// x Φ(x), with Φ − ½ as the odd polynomial on [−4, 4] that has the least largest error in the result and ends at ±½.
HWY_INLINE Vector gelu_of(Vector x) {
  const Vector near = hn::Min(hn::Max(x, hn::Set(kFloats, -4)), hn::Set(kFloats, 4));
  const Vector slope = polynomial(hn::Mul(near, near), 0.39787037F, -0.0645545167F, 0.00876372724F, -0.000812193323F,
                                  4.77643705e-05F, -1.58884712e-06F, 2.25885359e-08F);
  return hn::Mul(x, hn::MulAdd(near, slope, hn::Set(kFloats, 0.5F)));
}

}  // namespace

WeightScale weights_to_bytes(std::span<float> weights, std::int8_t* out) {
  float* values = weights.data();
  Vector largest = hn::Set(kFloats, turn(weights.size(), StoredRow{values}, values));
  // Columns 16 apart become neighbours.
  for (std::size_t block = 0; block < weights.size(); block += 32) {
    for (std::size_t i = block; i < block + 16; i += kLanes)
      largest = hn::Max(largest, hn::Abs(hn::Add(hn::Load(kFloats, values + i), hn::Load(kFloats, values + i + 16))));
  }
  auto* bytes = reinterpret_cast<std::uint8_t*>(out);
  const float scale = round_to_bytes(values, weights.size(), largest_lane(largest), bytes);
  std::int32_t sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sum += bytes[i] - 128;
    bytes[i] ^= 128;
  }
  return {128 * sum, scale / kSpread};
}

void rows_to_bytes(MatrixView<float> x, ByteRows out) {
  for (std::size_t row = 0; row < x.rows; ++row) quantize(x.columns, StoredRow{x[row].data()}, x[row].data(), out, row);
}

void normalize_sums(const ProductRows* addend, const LayerNorm& norm, MatrixView<float> x, ByteRows out,
                    float* scratch) {
  const float* gains = norm.gains;
  const float* biases = norm.biases;
  const float share = 1 / static_cast<float>(norm.width);
  for (std::size_t row = 0; row < x.rows; ++row) {
    float* values = x[row].data();
    if (addend != nullptr) {
      const ProductRow terms(*addend, row);
      for (std::size_t i = 0; i < x.columns; i += kLanes)
        hn::Store(hn::Add(hn::Load(kFloats, values + i), terms(i)), kFloats, values + i);
    }
    Vector sum = hn::Zero(kFloats);
    Vector squares = hn::Zero(kFloats);
    for (std::size_t i = 0; i < x.columns; i += 2 * kLanes) {
      const Vector a = hn::Load(kFloats, values + i);
      const Vector b = hn::Load(kFloats, values + i + kLanes);
      sum = hn::Add(sum, hn::Add(a, b));
      squares = hn::Add(squares, hn::MulAdd(a, a, hn::Mul(b, b)));
    }
    const float mean = sum_of_lanes(sum) * share;
    const float variance = std::max(sum_of_lanes(squares) * share - mean * mean, 0.0F);
    const Vector scale = hn::Set(kFloats, 1 / std::sqrt(variance + norm.epsilon));
    const Vector shift = hn::Mul(scale, hn::Set(kFloats, -mean));
    const auto normalized = [&](std::size_t i) HWY_ATTR {
      const Vector standard = hn::MulAdd(hn::Load(kFloats, values + i), scale, shift);
      const Vector value = hn::MulAdd(standard, hn::Load(kFloats, gains + i), hn::Load(kFloats, biases + i));
      hn::Store(value, kFloats, values + i);
      return value;
    };
    quantize(x.columns, normalized, scratch, out, row);
  }
}

void gelu_rows(const ProductRows& x, ByteRows out, float* scratch) {
  for (std::size_t row = 0; row < x.sums.rows; ++row) {
    const ProductRow values(x, row);
    quantize(x.sums.columns, [&](std::size_t i) HWY_ATTR { return gelu_of(values(i)); }, scratch, out, row);
  }
}

void attend_heads(const ProductRows& qkv, std::size_t heads, std::size_t head_size, MatrixView<float> out,
                  float* scratch) {
  const Head head(out.rows, head_size, scratch);
  for (std::size_t h = 0; h < heads; ++h) {
    head.read(qkv, 3 * h * head_size);
    head.attend(out.data + h * head_size, out.stride());
  }
  for (std::size_t row = 0; row < out.rows; ++row) std::ranges::fill(out[row].subspan(heads * head_size), 0.0F);
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(weights_to_bytes);
HWY_EXPORT(rows_to_bytes);
HWY_EXPORT(normalize_sums);
HWY_EXPORT(gelu_rows);
HWY_EXPORT(attend_heads);

WeightScale quantize_weights(std::span<float> weights, std::int8_t* out) {
  return HWY_DYNAMIC_DISPATCH(weights_to_bytes)(weights, out);
}

void quantize_rows(MatrixView<float> x, ByteRows out) { HWY_DYNAMIC_DISPATCH(rows_to_bytes)(x, out); }

void add_and_normalize(const ProductRows* addend, const LayerNorm& norm, MatrixView<float> x, ByteRows out,
                       float* scratch) {
  HWY_DYNAMIC_DISPATCH(normalize_sums)(addend, norm, x, out, scratch);
}

void gelu(const ProductRows& x, ByteRows out, float* scratch) { HWY_DYNAMIC_DISPATCH(gelu_rows)(x, out, scratch); }

void attend(const ProductRows& qkv, std::size_t heads, std::size_t head_size, MatrixView<float> out, float* scratch) {
  HWY_DYNAMIC_DISPATCH(attend_heads)(qkv, heads, head_size, out, scratch);
}

}  // namespace topicsmith::kernels
#endif
