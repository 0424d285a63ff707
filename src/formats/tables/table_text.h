#pragma once

#include <string>

#include "topicsmith/formats/tables/typed_table.h"

// A table's rows as CSV and as JSON.
namespace topicsmith {

/// CSV for a spreadsheet. A cell that it would run as a formula gets an apostrophe first; no other is changed.
struct SpreadsheetCsv {
  std::string text;
  std::size_t guarded = 0;  // cells that got one

  void add_header(std::span<const std::string> names);
  void add_row(std::span<const TableCell> cells);
};

/// As keys of JSON objects: a column without a name has its number, and so does a name's repeat, after a point.
std::vector<std::string> distinct_names(std::span<const std::string> columns);

/// Adds a cell's value. Dates are ISO text, and cells from CSV are text unless they were settled.
void add_json(const TableCell& cell, std::string& json);

/// Those rows as JSON Lines, each with only the keys that it has.
std::string json_lines(const TypedTable& table, Range rows);

}  // namespace topicsmith
