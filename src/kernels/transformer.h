#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "topicsmith/base/matrix.h"

// What a transformer does between its products, which are taken in 8 bits. A row is a token, and depends on no other
// text's rows. All memory is aligned to 64 bytes.
//
// A few channels of a token can be 20 times the rest, which 8 bits would round away. So both factors of a product are
// first turned by one Hadamard matrix H, which spreads each channel over 32: (xH)·(wH) = 32 x·w. The order of the
// columns changes too, alike in both.
namespace topicsmith::kernels {

/// The factors of a product have a multiple of this many columns.
inline constexpr std::size_t kTurnedBlock = 128;

/// Turned rows in 8 bits: (value − 128) · scale.
struct ByteRows {
  std::uint8_t* values;
  float* scales;  // one for each row
};

/// A product's rows, as (sum − offset) · scale · row_scale + bias.
struct ProductRows {
  MatrixView<const std::int32_t> sums;
  const float* row_scales;
  const std::int32_t* offsets;  // these three have one for each column
  const float* scales;
  const float* biases;
};

struct LayerNorm {
  const float* gains;  // zeros after `width`
  const float* biases;
  std::size_t width;
  float epsilon;
};

struct WeightScale {
  std::int32_t offset;
  float scale;
};

/// Turns and rounds the weights of one column of the result, and spoils them. Two neighbours add up to 128 at most,
/// since processors without VNNI keep the sum of two terms in 16 bits.
WeightScale quantize_weights(std::span<float> weights, std::int8_t* out);

/// Spoils x.
void quantize_rows(MatrixView<float> x, ByteRows out);

/// x = norm(x + addend), and the same in `out`. `addend` may be null, and `scratch` holds a row.
void add_and_normalize(const ProductRows* addend, const LayerNorm& norm, MatrixView<float> x, ByteRows out,
                       float* scratch);

/// out = GELU(x), within 0.0002 before the rounding. `scratch` holds a row.
void gelu(const ProductRows& x, ByteRows out, float* scratch);

/// The floats that `attend` needs.
constexpr std::size_t attention_scratch(std::size_t tokens, std::size_t head_size) {
  return padded(tokens) * (3 * head_size + 8);
}

/// out = softmax₂(QKᵀ) V for each head of one text, where softmax₂ takes powers of 2. The columns of `qkv` are the
/// first head's Q, K and V, then the next head's. `head_size` is a multiple of 16. Later columns of `out` become zeros.
void attend(const ProductRows& qkv, std::size_t heads, std::size_t head_size, MatrixView<float> out, float* scratch);

}  // namespace topicsmith::kernels
