#pragma once

#include "topicsmith/analysis/map/document_space.h"

namespace topicsmith {

/// A space's terms at 32 bits a cell: the column, and a weight of up to 16 bits below it. Comparing points waits for
/// memory, so this half-size copy on huge pages is over twice as quick once the terms outgrow the cache.
class PackedTerms {
 public:
  using Row = std::span<const std::uint32_t>;

  explicit PackedTerms(const DocumentSpace& space);

  [[nodiscard]] Row operator[](std::size_t point) const {
    return cells_[0].subspan(offsets_[point], offsets_[point + 1] - offsets_[point]);
  }

  /// Puts a row's weights into `by_column`, or takes them out again.
  void spread(Row row, std::span<std::uint16_t> by_column) const;
  void clear(Row row, std::span<std::uint16_t> by_column) const;

  /// With the row that was spread. Each weight is rounded, to 1 / 65,535 with few columns and to 1 / 4,095 with a
  /// million.
  [[nodiscard]] float dot(std::span<const std::uint16_t> by_column, Row row) const;

 private:
  std::span<const std::size_t> offsets_;
  int weight_bits_;
  std::uint32_t unit_;           // the weight 1, which has all of those bits
  Matrix<std::uint32_t> cells_;  // one row
};

}  // namespace topicsmith
