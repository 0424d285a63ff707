#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "topicsmith/base/parallel.h"

namespace topicsmith {

/// A sparse matrix by rows: row r holds the cells [offsets[r], offsets[r + 1]).
struct SparseMatrix {
  std::vector<std::size_t> offsets{0};
  std::vector<std::uint32_t> columns;
  std::vector<float> values;

  [[nodiscard]] std::size_t rows() const { return offsets.size() - 1; }
  [[nodiscard]] Range cells(std::size_t row) const { return {offsets[row], offsets[row + 1]}; }

  void add(std::uint32_t column, float value) {
    columns.push_back(column);
    values.push_back(value);
  }
  void end_row() { offsets.push_back(columns.size()); }
};

SparseMatrix stack_rows(std::span<const SparseMatrix> pieces);

/// The cells of a SparseMatrix listed by column. It holds no values, so it serves any values of that shape.
struct ColumnIndex {
  struct Entry {
    std::uint32_t row;
    std::uint32_t cell;
  };
  std::vector<std::uint32_t> columns;  // those that have cells, ascending
  std::vector<std::size_t> offsets;    // of each one's entries, and their end
  std::vector<Entry> entries;          // ascending by row within a column
};

/// The matrix must have fewer than 2^32 rows and cells.
ColumnIndex index_columns(const SparseMatrix& matrix);

/// A parallel loop over runs of rows that hold about `grain` cells each, since a few rows may hold most of the cells.
void for_rows_by_cells(const Context& context, std::span<const std::size_t> offsets, std::size_t grain,
                       FunctionRef<void(Range)> body);

}  // namespace topicsmith
