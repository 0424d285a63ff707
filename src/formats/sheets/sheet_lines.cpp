#include "topicsmith/formats/sheets/sheet_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

/// What a cell takes in memory, and so about what it costs in time.
double cell_cost(std::string_view text) { return static_cast<double>(sizeof(std::string) + text.size()); }

}  // namespace

SheetLines::SheetLines(Workbook& book, const Source& xml, std::string place)
    : book_(book), place_(std::move(place)), xml_(xml, *this) {}

std::optional<CsvLine> SheetLines::next() {
  while (rows_.empty() && !ended_) ended_ = !xml_.read_some();
  if (rows_.empty()) {
    write_notes();
    return std::nullopt;
  }
  RepeatedRow& row = rows_.front();
  if (--row.repeats > 0) {
    book_.aside.context.check();
    CsvLine copy = row.line;
    ++row.line.place.line;
    return copy;
  }
  CsvLine line = std::move(row.line);
  rows_.pop_front();
  return line;
}

void SheetLines::read_to_end() {
  while (!ended_) ended_ = !xml_.read_some();
}

void SheetLines::put(std::size_t column, std::string_view text, OriginalCell exact, std::uint64_t repeats) {
  const std::string_view whole = std::exchange(text, trim_cell(text));
  if (exact.kind == CellKind::kBlank && text.size() < whole.size()) exact = {0, CellKind::kText, std::string(whole)};
  originals_.erase(originals_from(column), originals_from(text.empty() ? column : column + repeats));
  if (exact.kind != CellKind::kBlank && column + repeats <= kMaxSheetColumns && (repeats == 1 || !text.empty())) {
    if (repeats > 1 || text.size() < whole.size()) book_.spend(static_cast<double>(repeats) * cell_cost(exact.text));
    exact.column = column;
    const auto first = originals_.insert(originals_from(column), repeats, exact);
    for (std::size_t i = 0; i < repeats; ++i) first[static_cast<std::ptrdiff_t>(i)].column += i;
  }
  if (text.empty()) return;
  if (column >= kMaxSheetColumns || repeats > kMaxSheetColumns - column)
    throw UnreadableFile({place_}, "too large", "a row is past the limit of 16,384 columns");
  const std::size_t gap = column - std::min(column, cells_.size());
  book_.spend(static_cast<double>(gap) * cell_cost("") + static_cast<double>(repeats) * cell_cost(text));
  cells_.resize(std::max<std::size_t>(cells_.size(), column + repeats));
  std::ranges::fill(std::span(cells_).subspan(column, repeats), text);
}

void SheetLines::end_row(std::uint64_t number, bool is_hidden, std::uint64_t repeats) {
  if (cells_.empty()) {
    originals_.clear();
    return;
  }
  fill_merged(number);
  for (std::size_t i = 0; i < originals_.size() && repeats > 1; ++i)
    book_.spend(static_cast<double>(repeats - 1) * static_cast<double>(originals_[i].text.size()));
  for (std::size_t i = 0; i < cells_.size() && repeats > 1; ++i)
    book_.spend(static_cast<double>(repeats - 1) * cell_cost(cells_[i]));
  if (number > next_row_) rows_.push_back({{{place_, next_row_}}});
  next_row_ = number + repeats;
  if (is_hidden) hidden_rows_ += repeats;
  const std::size_t width = cells_.size();
  rows_.push_back({{{place_, number}, std::exchange(cells_, {}), std::exchange(originals_, {})}, repeats});
  cells_.reserve(std::min<std::size_t>(width, 64));
}

std::vector<OriginalCell>::iterator SheetLines::originals_from(std::size_t column) {
  return std::ranges::lower_bound(originals_, column, {}, &OriginalCell::column);
}

// A label that is merged down several rows belongs to each of them.
void SheetLines::fill_merged(std::uint64_t number) {
  std::erase_if(spreads_, [&](const auto& spread) { return spread.second.last_row < number; });
  for (const auto& [column, spread] : spreads_) put(column, spread.text, spread.exact);
  for (; !merges_.empty() && merges_.front().first_row <= number; merges_.pop_front()) {
    const MergedCells& merged = merges_.front();
    if (merged.first_row != number || merged.column >= cells_.size() || cells_[merged.column].empty()) continue;
    const auto exact = originals_from(merged.column);
    const bool has_exact = exact != originals_.end() && exact->column == merged.column;
    spreads_[merged.column] = {merged.last_row, cells_[merged.column], has_exact ? *exact : OriginalCell()};
  }
}

void SheetLines::append(std::string& text, std::string_view piece) const {
  if (text.size() + piece.size() > kMaxItemBytes)
    throw UnreadableFile({place_}, "too large", "a cell is over the limit of 256 MB");
  text += piece;
}

std::vector<CsvLine> SheetLines::take_rows() {
  std::vector<CsvLine> lines;
  for (RepeatedRow& row : std::exchange(rows_, {})) {
    if (!row.line.cells.empty()) lines.push_back(std::move(row.line));
  }
  merges_.clear();
  spreads_.clear();
  next_row_ = 1;
  hidden_rows_ = unsaved_formulas_ = 0;
  return lines;
}

void SheetLines::write_notes() {
  if (hidden_rows_ > 0) {
    book_.aside.note(fmt::format("{}: hidden and filtered rows are read too ({}). To leave them out, delete them",
                                 place_, count_of(std::exchange(hidden_rows_, 0), "row")));
  }
  if (unsaved_formulas_ > 0) {
    book_.aside.note(fmt::format("{}: no value is saved for {}. Open the file in a spreadsheet program and save it",
                                 place_, count_of(std::exchange(unsaved_formulas_, 0), "formula")));
  }
}

}  // namespace topicsmith
