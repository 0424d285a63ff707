#include "topicsmith/kernels/transformer.h"

#include <cmath>
#include <numbers>

#include "support/every_target.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/encoder/integer_product.h"

namespace topicsmith::test {
namespace {

class TransformerKernels : public EveryTarget {};
INSTANTIATE_TEST_SUITE_P(Simd, TransformerKernels, testing::ValuesIn(kernels::simd_targets()));

/// Values as a product gives them, in thousandths.
struct GivenProduct {
  GivenProduct(std::size_t rows, std::size_t columns)
      : sums(rows, columns), offsets(1, columns), floats(2, columns), row_scales(rows, 0.5F) {
    std::ranges::fill(floats[0], 0.002F);
  }
  [[nodiscard]] double at(std::size_t row, std::size_t column) const { return sums[row][column] / 1000.0; }
  [[nodiscard]] kernels::ProductRows rows() const {
    return {sums, row_scales.data(), offsets[0].data(), floats[0].data(), floats[1].data()};
  }

  Matrix<std::int32_t> sums;
  Matrix<std::int32_t> offsets;
  Matrix<float> floats;
  std::vector<float> row_scales;
};

/// A row in 8 bits times a row of weights, and the largest sum of two neighbouring weights.
std::pair<double, int> rounded_dot(const std::uint8_t* values, float scale, Matrix<float> weights) {
  Matrix<std::int8_t> bytes(1, weights.columns());
  const kernels::WeightScale column = kernels::quantize_weights(weights[0], bytes[0].data());
  int sum = 0;
  int largest = 0;
  for (std::size_t i = 0; i < bytes.columns(); ++i) {
    sum += values[i] * bytes[0][i];
    largest = std::max(largest, std::abs(bytes[0][i] + bytes[0][i ^ 1]));
  }
  return {static_cast<double>(sum - column.offset) * column.scale * scale, largest};
}

TEST_P(TransformerKernels, KeepSmallChannelsBesideAnOutlierAndCannotSaturate) {
  Random random(1);
  Matrix<float> x(1, 256);
  Matrix<float> weights(1, 256);
  double exact = 0;
  for (std::size_t i = 0; i < 256; ++i) {
    // Beside 300, plain rounding would make zeros of all the others.
    x[0][i] = i == 77 ? 300 : static_cast<float>(2 * random.uniform() - 1);
    weights[0][i] = i == 77 ? 0 : x[0][i];
    exact += x[0][i] * weights[0][i];
  }
  Matrix<std::uint8_t> bytes(1, 256);
  float scale = 0;
  kernels::quantize_rows(x, {bytes[0].data(), &scale});
  const auto [found, largest_pair] = rounded_dot(bytes[0].data(), scale, std::move(weights));
  EXPECT_NEAR(found, exact, 0.05 * exact);
  EXPECT_LE(largest_pair, 128);
}

TEST_P(TransformerKernels, GeluIsWithinItsBound) {
  GivenProduct x(1, 128);
  Matrix<std::uint8_t> bytes(1, 128);
  Matrix<float> scratch(1, 128);
  for (x.sums[0][5] = -9000; x.sums[0][5] < 9000; x.sums[0][5] += 137) {
    float scale = 0;
    kernels::gelu(x.rows(), {bytes[0].data(), &scale}, scratch[0].data());
    Matrix<float> pick(1, 128);
    pick[0][5] = 1;
    const double exact = x.at(0, 5) * std::erfc(-x.at(0, 5) / std::numbers::sqrt2) / 2;
    EXPECT_NEAR(127 * scale, std::abs(exact), 2e-4);  // one value alone is rounded exactly
    EXPECT_NEAR(rounded_dot(bytes[0].data(), scale, std::move(pick)).first, exact, 3e-4 + 0.01 * std::abs(exact));
  }
}

/// Of the head whose columns begin at `first`.
std::vector<double> plain_attention(const GivenProduct& qkv, std::size_t token, std::size_t first, std::size_t size) {
  std::vector<double> out(size);
  double total = 0;
  for (std::size_t other = 0; other < qkv.sums.rows(); ++other) {
    double score = 0;
    for (std::size_t d = 0; d < size; ++d) score += qkv.at(token, first + d) * qkv.at(other, first + size + d);
    total += std::exp2(score);
    for (std::size_t d = 0; d < size; ++d) out[d] += std::exp2(score) * qkv.at(other, first + 2 * size + d);
  }
  for (double& value : out) value /= total;
  return out;
}

TEST_P(TransformerKernels, AttentionAgreesWithThePlainOneWhateverTheScratchHeld) {
  Random random(1);
  for (const auto& [tokens, size] : {std::pair{1, 16}, {5, 48}, {16, 32}, {19, 16}, {37, 32}}) {
    GivenProduct qkv(tokens, 6 * size);
    for (std::int32_t& value : qkv.sums.view().cells()) value = static_cast<int>(random.below(4000)) - 2000;
    Matrix<float> out(tokens, 128);
    Matrix<float> scratch(1, kernels::attention_scratch(tokens, size));
    std::ranges::fill(scratch[0], NAN);
    std::ranges::fill(out.view().cells(), NAN);
    kernels::attend(qkv.rows(), 2, size, out, scratch[0].data());
    for (int token = 0; token < tokens; ++token) {
      const std::vector<double> expected = plain_attention(qkv, token, 3 * size, size);
      for (int d = 0; d < size; ++d) ASSERT_NEAR(out[token][size + d], expected[d], 5e-4) << tokens;
      EXPECT_EQ(out[token][127], 0);
    }
  }
}

// The build runs this again with oneDNN held to AVX2.
TEST(IntegerProduct, IsExactAtTheBoundOfItsWeights) {
  const IntegerProduct product(128, 48);
  Random random(1);
  Matrix<std::int8_t> weights(48, 128);
  const std::span<std::int8_t> cells = weights.view().cells();
  for (std::size_t i = 0; i < cells.size(); i += 2) {
    const int sign = random.below(2) == 0 ? 1 : -1;
    cells[i] = static_cast<std::int8_t>(sign * static_cast<int>(1 + random.below(127)));
    cells[i + 1] = static_cast<std::int8_t>(sign * 128 - cells[i]);
  }
  Matrix<std::int8_t> packed(1, product.packed_bytes());
  product.pack(cells.data(), packed[0].data());
  Matrix<std::uint8_t> values(72, 128);
  for (std::uint8_t& value : values.view().cells()) value = static_cast<std::uint8_t>(255 - random.below(3));
  for (const std::size_t rows : {1, 9, 70}) {
    Matrix<std::int32_t> sums(72, 48);
    product.multiply(values[0].data(), rows, packed[0].data(), sums[0].data());
    for (std::size_t column = 0; column < 48; ++column) {
      int exact = 0;
      for (std::size_t k = 0; k < 128; ++k) exact += values[rows - 1][k] * weights[column][k];
      ASSERT_EQ(sums[rows - 1][column], exact) << rows;
    }
  }
}

}  // namespace
}  // namespace topicsmith::test
