#include "topicsmith/formats/tables/csv_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/bibliography_columns.h"
#include "topicsmith/formats/tables/cell_lists.h"
#include "topicsmith/formats/tables/money.h"

namespace topicsmith {
namespace {

/// The share of the rows that are as wide as the header, or end in one more delimiter; 0 for a single row.
double share_as_wide(const TableStart& table) {
  const std::size_t width = table.header.cells.size();
  const auto fits = [&](const CsvLine& row) {
    return row.cells.size() == width || (row.cells.size() == width + 1 && row.cells.back().empty());
  };
  return table.rows.size() < 2 ? 0 : ratio(std::ranges::count_if(table.rows, fits), table.rows.size());
}

/// The documents of one table: its rows under the header, without totals and notes.
class TableBody {
 public:
  TableBody(TableLines& lines, Reading& reading) : lines_(lines), delimiter_(lines.delimiter()), reading_(reading) {
    std::vector<CsvLine> sample;
    for (std::size_t bytes = 0; sample.size() < 200 && (sample.size() < 2 || bytes < 16 * kPieceBytes);) {
      auto line = next_filled();
      if (!line) break;
      for (const std::string& cell : line->cells) bytes += sizeof(std::string) + cell.size();
      sample.push_back(std::move(*line));
    }
    if (sample.empty()) return;
    std::size_t first = 0;
    if (has_header(sample)) {
      first = take_header(sample);
    } else {
      const auto width = [](const CsvLine& line) { return line.cells.size(); };
      number_columns(width(std::ranges::max(sample, {}, width)));
    }
    std::move(sample.begin() + static_cast<std::ptrdiff_t>(first), sample.end(), std::back_inserter(ahead_));
  }

  std::optional<Row> next() {
    std::optional<CsvLine> line;
    do {
      if (!look_ahead(0) || is_at_footnotes()) return std::nullopt;
      line = std::move(ahead_.front());
      ahead_.pop_front();
    } while (line->cells == header_ || is_total(*line));  // a header comes again in files that were joined
    if (delimiter_) {
      check_width(*line);
    } else {
      number_columns(line->cells.size());
    }
    return row_of(*line);
  }

 private:
  bool has_header(std::span<const CsvLine> sample) {
    const InputOptions& options = reading_.options;
    if (options.header || options.usual.header) return options.header.value_or(true);
    if (is_surely_header(sample[0], sample.subspan(1), options)) return true;
    if (heads_rows(sample[0], sample.subspan(1), /*is_doubtful=*/true))
      reading_.note_usual(sample[0].place.describe() + " is no header", "if it is, add ‹header=true›");
    return false;
  }

  Row row_of(CsvLine& line) {
    constexpr std::size_t kUsualWidth = 256;  // a sheet may have names for thousands of empty columns
    line.cells.resize(std::min(names_.size(), rows_ == 0 ? names_.size() : std::max(line.cells.size(), kUsualWidth)));
    ++rows_;
    if (!headings_ || headings_->size() < names_.size()) list_headings();
    const CellKind kind = delimiter_ ? CellKind::kUntyped : CellKind::kText;
    Row row{std::move(line.place), {}, headings_, kind, std::move(line.originals)};
    row.cells.reserve(line.cells.size());
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      std::string& text = line.cells[i];
      if (names_[i].empty()) {
        keep_original(row, i, std::move(text));
      } else if (auto items = parse_list_literal(text)) {
        row.cells.push_back({names_[i], std::move(*items), Cell::Shape::kList});
        keep_original(row, i, std::move(text));
      } else {
        Cell& cell = row.cells.emplace_back(Cell{names_[i], {}, Cell::Shape::kUntyped});
        if (text.empty()) continue;
        cell.values.push_back(std::move(text));
        if (bibliography_) mend_reference(*bibliography_, row, i);
      }
    }
    return row;
  }

  static void mend_reference(const BibliographyColumns& columns, Row& row, std::size_t column) {
    Cell& cell = row.cells.back();
    std::string text = cell.values.front();
    columns.mend(cell);
    if (cell.values.empty() || cell.shape == Cell::Shape::kList) keep_original(row, column, std::move(text));
  }

  static void keep_original(Row& row, std::size_t column, std::string text) {
    const auto next = std::ranges::lower_bound(row.originals, column, {}, &OriginalCell::column);
    if (!text.empty() && (next == row.originals.end() || next->column != column))
      row.originals.insert(next, {column, row.usual_kind, std::move(text)});
  }

  void list_headings() {
    std::vector<Heading> headings;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::string unwritten = written_.empty() ? names_[i] : "";
      headings.push_back({i < written_.size() ? written_[i] : unwritten, names_[i]});
    }
    headings_ = std::make_shared<const std::vector<Heading>>(std::move(headings));
  }

  std::optional<CsvLine> next_filled() {
    std::optional<CsvLine> line = lines_.next();
    if (delimiter_ == '\0') return line;  // in a table of one column, "" is how an empty document is written
    while (line && line->filled() == 0) {
      line = lines_.next();
      if (line) after_gap_ = line->place.line;
    }
    return line;
  }

  /// Whether `ahead_` can be made to have that row.
  bool look_ahead(std::size_t row) {
    while (ahead_.size() <= row) {
      std::optional<CsvLine> line = next_filled();
      if (!line) return false;
      ahead_.push_back(std::move(*line));
    }
    return true;
  }

  /// A few last rows of one cell each, after an empty row, where every row before had more.
  bool is_at_footnotes() {
    constexpr std::size_t kMostNotes = 10;
    if (has_lone_cells_ || ahead_.front().filled() > 1) return false;
    const std::uint64_t line = ahead_.front().place.line;
    const auto is_note = [&](const CsvLine& row) { return row.filled() == 1; };
    const bool are_notes = rows_ >= 3 && !look_ahead(kMostNotes) && after_gap_ >= line &&
                           std::ranges::all_of(ahead_, is_note) && !is_in_prose_column(ahead_.front());
    has_lone_cells_ = !are_notes;
    if (!are_notes) return false;
    reading_.note(ahead_.front().place.describe() + " and any rows below it are left out as notes under the table");
    ahead_.clear();
    return true;
  }

  [[nodiscard]] bool is_in_prose_column(const CsvLine& line) const {
    const std::size_t column = first_filled(line);
    return column < names_.size() && (names_[column] == "text" || names_prose(names_[column], reading_.options));
  }

  static std::size_t first_filled(const CsvLine& line) {
    return static_cast<std::size_t>(std::ranges::find_if_not(line.cells, &std::string::empty) - line.cells.begin());
  }

  void number_columns(std::size_t width) {
    while (names_.size() < width) names_.push_back(std::to_string(names_.size() + 1));
  }

  /// Returns the first row below it.
  std::size_t take_header(std::span<const CsvLine> sample) {
    const std::size_t at = find_header(sample, reading_.options);
    CsvLine header = sample[at];
    header_ = header.cells;
    const std::size_t lower = take_lower_headers(header, sample.subspan(at + 1));
    written_ = header.cells;
    for (const OriginalCell& cell : header.originals) {
      if (cell.column < written_.size() && trim_cell(cell.text) == written_[cell.column])
        written_[cell.column] = cell.text;
    }
    use_header(header, sample.subspan(at + 1 + lower), /*has_rows_above=*/at > 0);
    if (at > 0) reading_.note(header.place.describe() + " is the header; the rows above it are left out");
    for (const CsvLine& row : sample.subspan(at + 1, lower))
      reading_.note(row.place.describe() + " is left out as more of the header");
    return at + 1 + lower;
  }

  void use_header(const CsvLine& header, std::span<const CsvLine> rows, bool has_rows_above) {
    std::set<std::string> taken;
    for (const std::string& cell : header.cells) {
      const std::string number = std::to_string(names_.size() + 1);
      std::string name = cell.empty() ? number : field_key(cell);
      if (taken.contains(name) && is_one_of(name, "id title text")) {
        throw InputError(header.place, "two columns are named " + quote(name) + ". Rename one");
      }
      while (!taken.insert(name).second) name += "." + number;
      names_.push_back(std::move(name));
    }
    bibliography_ = BibliographyColumns::adopt(names_, reading_.options);
    const InputOptions& options = reading_.options;
    const bool is_named =
        bibliography_ || taken.contains("id") || !options.fields.text.empty() ||
        (options.header && !options.usual.header) ||
        std::ranges::any_of(names_, [&](const std::string& name) { return names_prose(name, options); });
    const bool is_lone_row = rows.empty() && !delimiter_ && !options.sheet;
    if (!is_named && (is_lone_row || !heads_rows(header, rows, has_rows_above))) {
      throw InputError(header.place,
                       "this row looks like a document. If it is the header, name the prose with ‹text›. If "
                       "not, add ‹header=false›, or ‹format=mallet› for NAME LABEL TEXT");
    }
    // pandas and R write an unnamed index. Row numbers are dropped, and other labels are the ids.
    for (std::size_t i = 0; i + 1 < header_.size() && (header_[i].empty() || names_[i].starts_with("unnamed: ")); ++i) {
      const auto all = [&](const auto& test) {
        return std::ranges::all_of(rows,
                                   [&](const CsvLine& row) { return i >= row.cells.size() || test(row.cells[i]); });
      };
      if (all([](const std::string& cell) { return cell.empty() || parse_count(cell); })) {
        names_[i].clear();
      } else if (i == 0 && !taken.contains("id") &&
                 all([](const std::string& cell) { return split(cell).size() == 1; })) {
        names_[i] = "id";
      }
    }
  }

  /// A row of sums: the word, and numbers.
  bool is_total(const CsvLine& line) {
    const auto has_no_word = [](const std::string& cell) {
      return cell.find_first_not_of("0123456789.,-% ") == std::string::npos || parse_money(cell);
    };
    const std::size_t first = first_filled(line);
    if (names_.size() < 2 || !says_total(line.cell(first)) ||
        !std::ranges::all_of(std::span(line.cells).subspan(first + 1), has_no_word)) {
      return false;
    }
    // "Total" may be someone's whole answer, but not where the table ends with it and a number.
    if (is_in_prose_column(line) && (line.filled() == 1 || look_ahead(0))) return false;
    reading_.note(line.place.describe() + " is left out as a row of totals");
    return true;
  }

  void check_width(const CsvLine& line) {
    const std::span<const std::string> cells = line.cells;
    const auto extra = cells.subspan(std::min(cells.size(), names_.size()));
    if (std::ranges::count(extra, "") < std::ssize(extra)) {
      throw InputError(line.place, fmt::format("the row has {} and the header {}. Put text that holds {} in quotation "
                                               "marks, or name another ‹delimiter›",
                                               count_of(cells.size(), "cell"), names_.size(),
                                               quote(std::string(1, delimiter_.value_or(',')))));
    }
    // Excel may leave out a row's last empty cells, so a short row is no fault in itself.
    const std::size_t previous = std::exchange(last_width_, cells.size());
    if (cells.size() < names_.size() && (cells.size() == 1 || previous + cells.size() == names_.size() + 1)) {
      throw InputError(line.place, fmt::format("the row has {} and the header {}. Put a cell that has line breaks in "
                                               "quotation marks, and remove any note below the table",
                                               count_of(cells.size(), "cell"), names_.size()));
    }
  }

  TableLines& lines_;
  std::optional<char> delimiter_;
  Reading& reading_;
  std::vector<std::string> header_;
  std::vector<std::string> names_;    // empty for a column that is dropped
  std::vector<std::string> written_;  // as the file has those
  std::shared_ptr<const std::vector<Heading>> headings_;
  std::deque<CsvLine> ahead_;
  std::optional<BibliographyColumns> bibliography_;
  std::uint64_t rows_ = 0;
  std::uint64_t after_gap_ = 0;  // the last line that follows an empty row
  std::size_t last_width_ = 0;
  bool has_lone_cells_ = false;
};

class TableRows : public Stream<Row> {
 public:
  TableRows(const Source& source, Reading& reading) : tables_(source, reading), reading_(reading) { open_next(); }

  std::optional<Row> next() override {
    for (; body_; open_next()) {
      std::optional<Row> row = body_->next();
      if (!row) continue;
      if (sheet_ && row->find("sheet") == nullptr) row->cells.push_back(text_cell("sheet", *sheet_));
      return row;
    }
    return std::nullopt;
  }

 private:
  void open_next() {
    body_.reset();
    TableLines* lines = tables_.next();
    if (lines == nullptr) return;
    body_.emplace(*lines, reading_);
    sheet_ = tables_.sheet();
  }

  Tables tables_;
  Reading& reading_;
  std::optional<TableBody> body_;
  std::optional<std::string> sheet_;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_csv_rows(const Source& source, Reading& reading) {
  return std::make_unique<TableRows>(source, reading);
}

TableStart::TableStart(const FileStart& start)
    : dialect(guess_dialect(start.text, start.options)), rows(sample_rows(start.text, dialect)) {
  if (!rows.empty()) header = rows[find_header(rows, start.options)];
}

bool TableStart::has_column(std::string_view name) const {
  return std::ranges::count(header.cells, name, field_key) > 0;
}

bool is_named_as_table(const FileStart& start) { return is_one_of(start.file.extension(), kCsvExtensions); }

bool has_known_columns(const FileStart& start) {
  const InputOptions& options = start.options;
  if (!options.fields.text.empty() || options.fields.id || options.delimiter || options.header == false) return true;
  const TableStart table(start);
  if (table.dialect.delimiter == 0) return table.rows.size() > 1 && names_prose(table.rows[0].cells[0], options);
  const auto is_known = [&](const std::string& cell) {
    return names_prose(cell, options) || is_one_of(field_key(cell), "id vw_text token");
  };
  return share_as_wide(table) >= 0.5 && std::ranges::any_of(table.header.cells, is_known);
}

bool has_regular_rows(const FileStart& start) {
  const TableStart table(start);
  const auto is_name = [](const std::string& cell) { return split(cell).size() <= 3; };
  const auto has_prose = [&](const CsvLine& row) { return !std::ranges::all_of(row.cells, is_name); };
  const auto is_indented = [](const CsvLine& row) { return row.filled() == 1; };
  if (std::ranges::all_of(table.rows, is_indented)) return false;  // so is a table of one column
  if (table.dialect.delimiter == '\t') return share_as_wide(table) >= 0.5;
  return share_as_wide(table) >= 0.9 && !has_prose(table.header) &&
         2 * std::ranges::count_if(table.rows, has_prose) > std::ssize(table.rows);
}

}  // namespace topicsmith
