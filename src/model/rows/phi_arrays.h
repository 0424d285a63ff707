#pragma once

#include <vector>

#include "topicsmith/model/phi_column.h"

namespace topicsmith {

/// The arrays of a sparse Φ, in memory.
struct PhiArrays {
  /// With no excess, and floors of 0.
  PhiArrays(const Dictionary& dictionary, std::size_t topics);
  PhiArrays(const Dictionary& dictionary, std::span<const PhiColumn> topics);

  [[nodiscard]] kernels::SparsePhi view() const {
    return {offsets, columns, excess, frequencies, modality_ends, floors};
  }

  std::vector<std::uint64_t> offsets;
  std::vector<std::uint16_t> columns;
  std::vector<float> excess;
  std::vector<float> frequencies;
  std::vector<std::uint64_t> modality_ends;
  Matrix<float> floors;
};

Phi share(PhiArrays arrays);

/// How long a row with this many entries is stored: in full, once that is quicker to read.
constexpr std::size_t stored_length(std::size_t entries, std::size_t topics) {
  return entries > topics / 8 ? padded(topics) : entries;
}

}  // namespace topicsmith
