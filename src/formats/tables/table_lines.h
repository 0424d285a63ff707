#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/original_cell.h"

namespace topicsmith {

/// A row of any table, before it is known which row is the header.
struct CsvLine {
  SourceLine place;  // where it starts
  std::vector<std::string> cells;
  std::vector<OriginalCell> originals;  // of those that are not text, or were trimmed

  [[nodiscard]] std::size_t filled() const;
  /// Empty beyond the row's end.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

/// The rows of delimited text or of a sheet, with their cells trimmed.
class TableLines : public Stream<CsvLine> {
 public:
  using Visit = FunctionRef<void(std::span<const std::string_view> cells, const SourceLine&)>;

  /// Passes over rows whose cells are all empty.
  std::optional<CsvLine> next_filled();
  /// All the rows that are left. The cells last until `visit` returns.
  virtual void for_each(Visit visit);
  /// Of text, where a stray one shifts the cells; 0 for one column. Nothing if each cell knows its column.
  [[nodiscard]] virtual std::optional<char> delimiter() const { return std::nullopt; }
};

std::string_view trim_cell(std::string_view cell);

/// Fields are as a person sees them in a sheet, but money is summed before it is rounded.
enum class SheetNumbers : std::uint8_t { kShown, kExact };

class Workbook;

/// The tables of a file: the chosen sheets of a workbook, or the one table of delimited text or JSON records.
class Tables {
 public:
  Tables(Source file, Reading& reading, SheetNumbers numbers = SheetNumbers::kShown);
  ~Tables();

  /// Null after the last; there is at least one. It lasts until the next call.
  TableLines* next();
  [[nodiscard]] bool has_sheets() const { return workbook_ != nullptr; }
  /// The current sheet's name, where several are read.
  [[nodiscard]] std::optional<std::string> sheet() const;

 private:
  Source file_;
  Reading& reading_;
  std::unique_ptr<Workbook> workbook_;
  std::vector<std::size_t> sheets_;
  std::size_t opened_ = 0;
  std::unique_ptr<TableLines> lines_;
};

}  // namespace topicsmith
