#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/formats/tables/original_cell.h"

namespace topicsmith {

struct TableCell {
  std::optional<CellKind> kind;  // none if the row does not have this column
  std::string text;
  std::string format;  // as an OriginalCell's
  std::string digits;  // the number that a code shows
};

TableCell count_cell(std::size_t count);
/// From 0 to 1, with four decimals.
TableCell fraction_cell(double fraction);

/// A table to write, whose rows are made when they are asked for.
struct TypedTable {
  using Visit = FunctionRef<void(std::span<TableCell>)>;

  std::vector<std::string> columns;
  std::size_t rows = 0;
  std::function<void(Range rows, Visit)> read;  // called by many threads
  std::size_t grain = 256;                      // rows
};

/// What one pass finds of a column.
struct ColumnFacts {
  CellKind untyped = CellKind::kBlank;  // what all its cells from CSV can be taken for
  CellKind typed = CellKind::kBlank;    // that of all the others; kText if they differ
  std::size_t longest = 0;              // in bytes
  double bytes = 0;
  CellKind local = CellKind::kBlank;  // as `untyped`, for the likes of 1 234,5 and 31.01.2024
  bool has_decimal_comma = false;     // one that cannot divide thousands

  /// Gives a cell from CSV its column's kind. So 12 is a number among numbers, and text beside 007.
  void settle(TableCell& cell) const;
  /// The same, but a local number or date is rewritten, and gets a format that shows it as it was.
  void settle_for_sheet(TableCell& cell) const;
};

std::vector<ColumnFacts> survey_columns(const TypedTable& table, const Context& context);

/// The days since 30 December 1899 of a cell of the kind kTime, or its length in days. Nothing for other text.
std::optional<double> days_of_time(std::string_view text);

}  // namespace topicsmith
