#include "topicsmith/corpus/vector_signs.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"

namespace topicsmith {
namespace {

struct PassagePlace {
  std::uint32_t row;
  std::uint32_t passage;
};

/// The Walsh–Hadamard transform of each column, without its scale.
void hadamard(std::span<float> matrix, std::size_t columns) {
  for (std::size_t half = columns; half < matrix.size(); half *= 2) {
    for (std::size_t first = 0; first < matrix.size(); first += 2 * half) {
      for (std::size_t i = first; i < first + half; ++i) {
        const float other = matrix[i + half];
        matrix[i + half] = matrix[i] - other;
        matrix[i] += other;
      }
    }
  }
}

std::vector<float> mean_of_passages(std::span<const PassagePlace> places, std::size_t dimensions,
                                    FunctionRef<VectorsView(std::size_t)> vectors_of) {
  const std::vector<double> sums =
      parallel_sum({}, {0, places.size()}, 1 << 14, dimensions, [&](Range piece, std::span<double> sum) {
        std::vector<float> vector(dimensions);
        for (const auto [row, passage] : places.subspan(piece.begin, piece.size())) {
          vectors_of(row).unpack(passage, vector);
          std::ranges::transform(sum, vector, sum.begin(), std::plus());
        }
      });
  std::vector<float> mean(dimensions);
  for (std::size_t i = 0; i < sums.size(); ++i) mean[i] = static_cast<float>(ratio(sums[i], places.size()));
  return mean;
}

/// Of up to kSignBlock passages. `signs` starts as zeros.
SignBlock sign_block(std::span<const PassagePlace> places, std::span<const float> mean,
                     FunctionRef<VectorsView(std::size_t)> vectors_of, std::span<std::uint8_t> signs) {
  const std::size_t bits = sign_bits(mean.size());
  SignBlock block{};
  std::vector<float> vector(mean.size());
  std::vector<float> rests(bits * kSignBlock);  // a column for each passage
  for (std::size_t i = 0; i < places.size(); ++i) {
    vectors_of(places[i].row).unpack(places[i].passage, vector);
    block.along[i] = remove_mean_axis(vector, mean);
    block.rows[i] = places[i].row;
    for (std::size_t d = 0; d < vector.size(); ++d) rests[d * kSignBlock + i] = vector[d];
  }
  rotate_columns(rests, kSignBlock);
  std::array<float, kSignBlock> squares{};
  std::array<float, kSignBlock> sizes{};
  for (std::size_t bit = 0; bit < bits; ++bit) {
    const auto mask = static_cast<std::uint8_t>(1U << (bit % 8));
    for (std::size_t i = 0; i < kSignBlock; ++i) {
      const float value = rests[bit * kSignBlock + i];
      squares[i] += value * value;
      sizes[i] += std::abs(value);
      signs[bit / 8 * kSignBlock + i] |= value > 0 ? mask : std::uint8_t{0};
    }
  }
  for (std::size_t i = 0; i < kSignBlock; ++i) block.factors[i] = static_cast<float>(ratio(squares[i], sizes[i]));
  return block;
}

}  // namespace

std::size_t sign_bits(std::size_t dimensions) { return std::bit_ceil(std::max<std::size_t>(dimensions, 128)); }

// Random signs and then the transform. A second round spreads out even a vector with two or three entries.
void rotate_columns(std::span<float> matrix, std::size_t columns) {
  const auto scale = static_cast<float>(std::sqrt(ratio(columns, matrix.size())));
  Random random(1);
  for (int round = 0; round < 2; ++round) {
    for (std::size_t first = 0; first < matrix.size(); first += columns) {
      const float factor = random.below(2) == 0 ? scale : -scale;
      for (float& value : matrix.subspan(first, columns)) value *= factor;
    }
    hadamard(matrix, columns);
  }
}

float remove_mean_axis(std::span<float> vector, std::span<const float> mean) {
  const float squares = std::transform_reduce(mean.begin(), mean.end(), mean.begin(), 0.0F);
  const auto times =
      static_cast<float>(ratio(std::transform_reduce(mean.begin(), mean.end(), vector.begin(), 0.0F), squares));
  for (std::size_t i = 0; i < vector.size(); ++i) vector[i] -= times * mean[i];
  return times * std::sqrt(squares);
}

VectorSigns::VectorSigns(const std::filesystem::path& folder)
    : mean_(folder / "mean"),
      blocks_(folder / "sign-blocks"),
      signs_(folder / "signs"),
      block_bytes_(sign_bits(mean_.size()) / 8 * kSignBlock) {}

void VectorSigns::write(const std::filesystem::path& folder, std::size_t documents, std::size_t dimensions,
                        FunctionRef<VectorsView(std::size_t)> vectors_of) {
  constexpr std::size_t kHeld = 256 * kSignBlock;  // passages
  std::vector<PassagePlace> places;
  for (std::uint32_t row = 0; row < documents; ++row) {
    for (std::uint32_t passage = 0; passage < vectors_of(row).size(); ++passage) places.push_back({row, passage});
  }
  const std::vector<float> mean = mean_of_passages(places, dimensions, vectors_of);
  write_column<float>(folder / "mean", mean);

  ColumnWriter<SignBlock> block_file(folder / "sign-blocks");
  ColumnWriter<std::uint8_t> sign_file(folder / "signs");
  const std::size_t bytes = sign_bits(dimensions) / 8;
  for (std::size_t first = 0; first < places.size(); first += kHeld) {
    const auto held = std::span(places).subspan(first, std::min(kHeld, places.size() - first));
    std::vector<SignBlock> blocks((held.size() + kSignBlock - 1) / kSignBlock);
    std::vector<std::uint8_t> signs(blocks.size() * kSignBlock * bytes);
    parallel_for({}, {0, held.size()}, kSignBlock, [&](Range piece) {
      blocks[piece.begin / kSignBlock] = sign_block(held.subspan(piece.begin, piece.size()), mean, vectors_of,
                                                    std::span(signs).subspan(piece.begin * bytes, kSignBlock * bytes));
    });
    block_file.append(blocks);
    sign_file.append(signs);
  }
  block_file.finish();
  sign_file.finish();
}

}  // namespace topicsmith
