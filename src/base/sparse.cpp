#include "topicsmith/base/sparse.h"

#include <algorithm>
#include <utility>

namespace topicsmith {

SparseMatrix stack_rows(std::span<const SparseMatrix> pieces) {
  SparseMatrix whole;
  for (const SparseMatrix& piece : pieces) {
    const std::size_t start = whole.offsets.back();
    for (std::size_t row = 1; row <= piece.rows(); ++row) whole.offsets.push_back(start + piece.offsets[row]);
  }
  whole.columns.reserve(whole.offsets.back());
  whole.values.reserve(whole.offsets.back());
  for (const SparseMatrix& piece : pieces) {
    whole.columns.insert(whole.columns.end(), piece.columns.begin(), piece.columns.end());
    whole.values.insert(whole.values.end(), piece.values.begin(), piece.values.end());
  }
  return whole;
}

ColumnIndex index_columns(const SparseMatrix& matrix) {
  std::vector<std::size_t> next(matrix.columns.empty() ? 0 : std::ranges::max(matrix.columns) + 1);
  for (const std::uint32_t column : matrix.columns) ++next[column];

  ColumnIndex index{.offsets = {0}, .entries = std::vector<ColumnIndex::Entry>(matrix.columns.size())};
  for (std::uint32_t column = 0; column < next.size(); ++column) {
    if (next[column] == 0) continue;
    index.columns.push_back(column);
    index.offsets.push_back(index.offsets.back() + std::exchange(next[column], index.offsets.back()));
  }
  for (std::uint32_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t cell = matrix.offsets[row]; cell < matrix.offsets[row + 1]; ++cell) {
      index.entries[next[matrix.columns[cell]]++] = {row, static_cast<std::uint32_t>(cell)};
    }
  }
  return index;
}

void for_rows_by_cells(const Context& context, std::span<const std::size_t> offsets, std::size_t grain,
                       FunctionRef<void(Range)> body) {
  const std::span<const std::size_t> starts = offsets.first(offsets.size() - 1);
  const auto row_at = [&](std::size_t cell) {
    return static_cast<std::size_t>(std::ranges::lower_bound(starts, cell) - starts.begin());
  };
  parallel_for(context, {0, offsets.back() + 1}, grain, [&](Range cells) {
    const Range rows{row_at(cells.begin), row_at(cells.end)};
    if (rows.size() > 0) body(rows);
  });
}

}  // namespace topicsmith
