#pragma once

#include <deque>
#include <map>

#include "topicsmith/formats/sheets/workbook.h"
#include "topicsmith/formats/streams/xml_reader.h"

namespace topicsmith {

inline constexpr std::size_t kMaxSheetColumns = 16'384;

/// Cells that are merged down a column. Rows count from 1, and columns from 0.
struct MergedCells {
  std::uint64_t first_row = 0;
  std::uint64_t last_row = 0;
  std::size_t column = 0;
};

/// Streams the rows that a format's handler finds in a sheet's XML. A run of empty rows is given as one.
class SheetLines : public TableLines, protected XmlHandler {
 public:
  std::optional<CsvLine> next() override;

 protected:
  SheetLines(Workbook& book, const Source& xml, std::string place);

  /// Of the row that is being read. `exact` is what it holds, unless that is the text.
  void put(std::size_t column, std::string_view text, OriginalCell exact = {}, std::uint64_t repeats = 1);
  /// In the order of their first rows, and before that row ends.
  void merge(const MergedCells& cells) { merges_.push_back(cells); }
  void end_row(std::uint64_t number, bool is_hidden, std::uint64_t repeats = 1);
  /// Adds to a cell's text, up to the limit.
  void append(std::string& text, std::string_view piece) const;
  void read_to_end();
  /// The rows that wait, each once.
  std::vector<CsvLine> take_rows();
  [[nodiscard]] std::size_t waiting_rows() const { return rows_.size(); }

  Workbook& book_;
  std::string place_;
  std::uint64_t unsaved_formulas_ = 0;

 private:
  struct RepeatedRow {
    CsvLine line;
    std::uint64_t repeats = 1;
  };
  struct Spread {
    std::uint64_t last_row = 0;
    std::string text;
    OriginalCell exact;
  };

  [[nodiscard]] std::vector<OriginalCell>::iterator originals_from(std::size_t column);
  void fill_merged(std::uint64_t number);
  void write_notes();

  XmlReader xml_;
  bool ended_ = false;
  std::vector<std::string> cells_;
  std::vector<OriginalCell> originals_;  // by column
  std::deque<RepeatedRow> rows_;
  std::deque<MergedCells> merges_;
  std::map<std::size_t, Spread> spreads_;  // by column
  std::uint64_t next_row_ = 1;             // after the last filled one
  std::uint64_t hidden_rows_ = 0;
};

}  // namespace topicsmith
