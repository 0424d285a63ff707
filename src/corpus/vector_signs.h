#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "topicsmith/base/column.h"
#include "topicsmith/base/function_ref.h"
#include "topicsmith/corpus/vectors.h"

// A sketch of a segment's vectors, a fifth of their size, from which a cosine can be estimated with a known error
// (after RaBitQ, by Gao and Long). A vector is x = a u + r, where the axis u is the direction of the segment's mean and
// r ⊥ u. With R a fixed random rotation, s the signs of R r, and f = |r|² / (R r · s),
//
//   q · x ≈ a (q · u) + f (R q' · s),   q' = q − (q · u) u.
//
// The rotation makes the error normal, whatever the vectors are like, with a deviation of at most 0.6 f |q'|.
namespace topicsmith {

/// Passages are kept in blocks of so many, side by side, for vector instructions. The last is filled up with zeros.
inline constexpr std::size_t kSignBlock = 64;

struct SignBlock {
  std::array<float, kSignBlock> along;         // a
  std::array<float, kSignBlock> factors;       // f
  std::array<std::uint32_t, kSignBlock> rows;  // of their documents
};

/// The length of R r: a power of two.
std::size_t sign_bits(std::size_t dimensions);

/// Applies R to each column of a matrix of sign_bits() rows.
void rotate_columns(std::span<float> matrix, std::size_t columns);

class VectorSigns {
 public:
  explicit VectorSigns(const std::filesystem::path& folder);

  /// Reads the vectors twice, for their mean and for their signs. `vectors_of` is called from many threads.
  static void write(const std::filesystem::path& folder, std::size_t documents, std::size_t dimensions,
                    FunctionRef<VectorsView(std::size_t)> vectors_of);

  /// Of all the passages.
  [[nodiscard]] std::span<const float> mean() const { return mean_.all(); }
  [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }
  [[nodiscard]] const SignBlock& block(std::size_t number) const { return blocks_[number]; }
  /// sign_bits() / 8 × kSignBlock. Bit k of a passage's byte b is set if (R r)[8 b + k] > 0.
  [[nodiscard]] std::span<const std::uint8_t> signs(std::size_t block) const {
    return signs_.slice(block * block_bytes_, block_bytes_);
  }

 private:
  Column<float> mean_;
  Column<SignBlock> blocks_;
  Column<std::uint8_t> signs_;
  std::size_t block_bytes_;
};

/// Takes from a vector its part along the mean, and returns that part's signed length.
float remove_mean_axis(std::span<float> vector, std::span<const float> mean);

}  // namespace topicsmith
