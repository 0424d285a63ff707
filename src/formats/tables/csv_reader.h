#pragma once

#include <deque>
#include <string>
#include <vector>

#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tables/table_lines.h"

namespace topicsmith {

struct CsvDialect {
  char delimiter = ',';  // 0 for a table of one column
  bool quotes = true;
};

/// Streams the rows of delimited text, trimmed, without blank lines or Excel's sep= line.
class CsvReader : public TableLines {
 public:
  /// With no dialect, it is the one that gives the file's start the most regular rows, where the options leave it open.
  CsvReader(const Source& source, Reading& reading, std::optional<CsvDialect> dialect = std::nullopt);

  std::optional<CsvLine> next() override;
  /// Without a copy of the cells where that can be.
  void for_each(Visit visit) override;
  [[nodiscard]] std::optional<char> delimiter() const override { return dialect_.delimiter; }

 private:
  /// Fills `cells_`. False at the end of the file. `padded` gets the cells that were trimmed.
  bool split_row(std::vector<OriginalCell>* padded = nullptr);
  std::string_view skip_padding();
  std::string_view take_plain();
  std::string_view take_quoted();
  std::string_view take_with_inner_marks(std::string_view from);
  std::string_view copy_quoted();
  void continue_on_next_line();

  LineReader lines_;
  Reading& reading_;
  CsvDialect dialect_;
  SourceLine place_;       // where the row starts
  std::string_view rest_;  // of the line that is being split
  std::size_t row_bytes_ = 0;
  std::size_t last_width_ = 0;
  bool has_inner_marks_ = false;  // in this row
  bool has_noted_ = false;
  std::vector<std::string_view> cells_;  // the first are in `copies_`, and the others in the line
  std::deque<std::string> copies_;
};

/// The rows at the start of the text, up to any fault.
std::vector<CsvLine> sample_rows(std::string_view text, CsvDialect dialect);

CsvDialect guess_dialect(std::string_view text, const InputOptions& options);

}  // namespace topicsmith
