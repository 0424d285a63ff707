#pragma once

#include <deque>
#include <string>
#include <vector>

#include "topicsmith/formats/streams/line_reader.h"

namespace topicsmith {

struct CsvDialect {
  char delimiter = ',';  // 0 for a table of one column
  bool quotes = true;
};

struct CsvLine {
  SourceLine place;  // where it starts
  std::vector<std::string> cells;

  [[nodiscard]] std::size_t filled() const;
};

/// Streams the rows of delimited text, trimmed, without blank lines or Excel's sep= line.
class CsvReader : public Stream<CsvLine> {
 public:
  /// With no dialect, it is the one that gives the file's start the most regular rows, where the options leave it open.
  CsvReader(const Source& source, Reading& reading, std::optional<CsvDialect> dialect = std::nullopt);

  std::optional<CsvLine> next() override;
  /// Passes over rows whose cells are all empty.
  std::optional<CsvLine> next_filled();
  /// All the rows that are left, without a copy of the cells where that can be. They last until `visit` returns.
  void for_each(FunctionRef<void(std::span<const std::string_view> cells, const SourceLine&)> visit);
  [[nodiscard]] const CsvDialect& dialect() const { return dialect_; }

 private:
  /// Fills `cells_`. False at the end of the file.
  bool split_row();
  void skip_padding();
  std::string_view take_plain();
  std::string_view take_quoted();
  std::string_view copy_quoted();
  void continue_on_next_line();

  LineReader lines_;
  CsvDialect dialect_;
  SourceLine place_;       // where the row starts
  std::string_view rest_;  // of the line that is being split
  std::size_t row_bytes_ = 0;
  std::vector<std::string_view> cells_;  // the first are in `copies_`, and the others in the line
  std::deque<std::string> copies_;
};

/// The rows at the start of the text, up to any fault.
std::vector<CsvLine> sample_rows(std::string_view text, CsvDialect dialect);

CsvDialect guess_dialect(std::string_view text, const InputOptions& options);

}  // namespace topicsmith
