#pragma once

#include "topicsmith/formats/tables/table_lines.h"

// Finds a table's header among its first rows, which are those that have a filled cell.
namespace topicsmith {

/// Which row names the columns; those above it are a title.
std::size_t find_header(std::span<const CsvLine> rows, const InputOptions& options);

/// Whether the cells could be the names of columns, and are not plainly data.
/// A doubtful row, such as one whose choice would drop the rows above, needs shorter names.
bool looks_like_header(const CsvLine& row, bool is_doubtful = false);

/// The same, judged also by the rows below it.
bool heads_rows(const CsvLine& row, std::span<const CsvLine> below, bool is_doubtful);

/// Whether it is a header beyond doubt, even among tables that have none: it has no figure, and it has a known name or
/// stands over numbers.
bool is_surely_header(const CsvLine& row, std::span<const CsvLine> below, const InputOptions& options);

/// How many of the rows below the header are more of it: a survey's questions, the names within a group, or units.
/// Columns that only a group's name stands over get their own names from there.
std::size_t take_lower_headers(CsvLine& header, std::span<const CsvLine> below);

}  // namespace topicsmith
