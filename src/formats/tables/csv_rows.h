#pragma once

#include <memory>
#include <span>

#include "topicsmith/formats/tables/csv_reader.h"
#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// Which of a table's first rows names the columns; those above it are a title.
std::size_t find_header(std::span<const CsvLine> rows, const InputOptions& options);

/// Whether the cells could be the names of columns, and are not plainly data.
/// A doubtful row, such as one whose choice would drop the rows above, needs shorter names.
bool looks_like_header(const CsvLine& row, bool is_doubtful = false);

/// Reads a table as spreadsheets, pandas and people save it. Names are put in lower case.
std::unique_ptr<Stream<Row>> read_csv_rows(const Source& source, Reading& reading);

}  // namespace topicsmith
