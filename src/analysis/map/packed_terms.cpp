#include "topicsmith/analysis/map/packed_terms.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace topicsmith {

PackedTerms::PackedTerms(const DocumentSpace& space)
    : offsets_(space.terms.offsets),
      weight_bits_(std::min(16, std::countl_zero(static_cast<std::uint32_t>(space.columns)))),
      unit_((1U << weight_bits_) - 1),
      cells_(1, space.terms.columns.size()) {
  const std::span<std::uint32_t> cells = cells_[0];
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const auto weight = static_cast<std::uint32_t>(std::rint(space.terms.values[cell] * static_cast<float>(unit_)));
    cells[cell] = space.terms.columns[cell] << weight_bits_ | std::min(weight, unit_);
  }
}

void PackedTerms::spread(Row row, std::span<std::uint16_t> by_column) const {
  for (const std::uint32_t cell : row) by_column[cell >> weight_bits_] = static_cast<std::uint16_t>(cell & unit_);
}

void PackedTerms::clear(Row row, std::span<std::uint16_t> by_column) const {
  for (const std::uint32_t cell : row) by_column[cell >> weight_bits_] = 0;
}

float PackedTerms::dot(std::span<const std::uint16_t> by_column, Row row) const {
  std::uint64_t sum = 0;
#pragma GCC unroll 4
  for (const std::uint32_t cell : row) sum += std::uint64_t{by_column[cell >> weight_bits_]} * (cell & unit_);
  return static_cast<float>(sum) / static_cast<float>(unit_ * unit_);
}

}  // namespace topicsmith
