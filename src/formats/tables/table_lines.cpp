#include "topicsmith/formats/tables/table_lines.h"

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/sheets/workbook.h"
#include "topicsmith/formats/tables/csv_reader.h"
#include "topicsmith/formats/tables/json_rows.h"

namespace topicsmith {
namespace {

/// Records as a table, whose columns are the first record's fields.
class RecordLines : public TableLines {
 public:
  explicit RecordLines(std::unique_ptr<Stream<Row>> rows) : rows_(std::move(rows)) {}

  std::optional<CsvLine> next() override {
    std::optional<Row> row = first_ ? std::exchange(first_, {}) : rows_->next();
    if (!row) return std::nullopt;
    CsvLine line{row->place};
    if (names_.empty()) {
      for (const Cell& cell : row->cells) names_.push_back(cell.name);
      line.cells = names_;
      first_ = std::move(row);
    } else {
      for (const std::string& name : names_) line.cells.emplace_back(trim_cell(row->value(name)));
    }
    return line;
  }

 private:
  std::unique_ptr<Stream<Row>> rows_;
  std::vector<std::string> names_;
  std::optional<Row> first_;  // until it is given, after the header
};

}  // namespace

std::size_t CsvLine::filled() const { return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, "")); }

std::optional<CsvLine> TableLines::next_filled() {
  auto row = next();
  while (row && row->filled() == 0) row = next();
  return row;
}

void TableLines::for_each(Visit visit) {
  std::vector<std::string_view> cells;
  while (const auto row = next_filled()) {
    cells.assign(row->cells.begin(), row->cells.end());
    visit(cells, row->place);
  }
}

// Nearly all cells start and end with a visible ASCII character, and need no search for the many kinds of space.
std::string_view trim_cell(std::string_view cell) {
  const auto is_visible = [](char c) { return c > ' ' && c < 127; };
  return cell.empty() || (is_visible(cell.front()) && is_visible(cell.back())) ? cell : trim_spaces(cell);
}

Tables::Tables(Source file, Reading& reading, SheetNumbers numbers)
    : file_(std::move(file)), reading_(reading), workbook_(open_workbook(file_, reading, numbers)) {
  if (workbook_) sheets_ = workbook_->choose_sheets();
}

Tables::~Tables() = default;

TableLines* Tables::next() {
  lines_.reset();
  if (opened_ == std::max<std::size_t>(sheets_.size(), 1)) return nullptr;
  if (workbook_) {
    lines_ = workbook_->open(sheets_[opened_]);
  } else if (is_one_of(file_.extension(), "jsonl ndjson") && reading_.options.format != InputFormat::kCsv) {
    lines_ = std::make_unique<RecordLines>(read_json_rows(file_, reading_));
  } else {
    lines_ = std::make_unique<CsvReader>(file_, reading_);
  }
  ++opened_;
  return lines_.get();
}

std::optional<std::string> Tables::sheet() const {
  if (!workbook_ || !workbook_->reads_every_sheet()) return std::nullopt;
  return workbook_->sheet_name(sheets_[opened_ - 1]);
}

}  // namespace topicsmith
