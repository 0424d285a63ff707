#pragma once

#include <memory>
#include <span>

#include "topicsmith/formats/file_start.h"
#include "topicsmith/formats/tables/csv_reader.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/formats/tables/table_header.h"

namespace topicsmith {

/// Reads delimited text or a workbook as spreadsheets, pandas and people save it. Names are put in lower case.
std::unique_ptr<Stream<Row>> read_csv_rows(const Source& source, Reading& reading);

/// A file's first rows, in the dialect that suits them best.
struct TableStart {
  explicit TableStart(const FileStart& start);

  [[nodiscard]] bool has_column(std::string_view name) const;

  CsvDialect dialect;
  std::vector<CsvLine> rows;
  CsvLine header;  // one of them; empty if there are none
};

inline constexpr std::string_view kCsvExtensions = "csv tsv tab";

/// It counts as much as the first characters, since a cell may well start with a bracket.
bool is_named_as_table(const FileStart& start);
/// Whether the options speak of a table, or most rows are as wide as a header with a column's known name.
bool has_known_columns(const FileStart& start);
/// Whether the rows are divided by tabs, or are prose under a header of short names.
bool has_regular_rows(const FileStart& start);

}  // namespace topicsmith
