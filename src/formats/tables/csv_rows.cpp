#include "topicsmith/formats/tables/csv_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/cell_lists.h"

namespace topicsmith {
namespace {

/// Whether a cell of the row comes again below it, as values do and names do not.
bool recurs(const CsvLine& row, std::span<const CsvLine> below) {
  return std::ranges::any_of(below, [&](const CsvLine& other) {
    for (std::size_t i = 0; i < std::min(row.cells.size(), other.cells.size()) && other.cells != row.cells; ++i) {
      if (!row.cells[i].empty() && row.cells[i] == other.cells[i] && !parse_count(row.cells[i])) return true;
    }
    return false;
  });
}

/// Whether a word stands over a column of numbers, dates or codes.
bool names_numbers(const CsvLine& row, std::span<const CsvLine> below) {
  const auto has_digit = [](const CsvLine& line, std::size_t i) {
    return i < line.cells.size() && line.cells[i].size() < 40 &&
           line.cells[i].find_first_of("0123456789") != std::string::npos;
  };
  for (std::size_t i = 0; i < row.cells.size() && !below.empty(); ++i) {
    const auto numeric = [&](const CsvLine& line) { return has_digit(line, i); };
    if (!row.cells[i].empty() && row.cells[i].size() < 40 && !numeric(row) && std::ranges::all_of(below, numeric))
      return true;
  }
  return false;
}

/// The share of the rows that are as wide as the header; 0 for a single row.
double share_as_wide(const TableStart& table) {
  const auto width = [](const CsvLine& row) { return row.cells.size(); };
  return table.rows.size() < 2 ? 0
                               : ratio(std::ranges::count(table.rows, width(table.header), width), table.rows.size());
}

class CsvRows : public Stream<Row> {
 public:
  CsvRows(const Source& source, Reading& reading) : reader_(source, reading), reading_(reading) {
    std::vector<CsvLine> sample;
    for (std::size_t bytes = 0; sample.size() < 200 && (sample.size() < 2 || bytes < 16 * kPieceBytes);) {
      auto line = next_filled();
      if (!line) break;
      for (const std::string& cell : line->cells) bytes += sizeof(std::string) + cell.size();
      sample.push_back(std::move(*line));
    }
    if (sample.empty()) return;
    std::size_t first = 0;
    if (reading.options.header) {
      first = find_header(sample, reading.options) + 1;
      use_header(sample[first - 1], std::span(sample).subspan(first), /*has_rows_above=*/first > 1);
      if (first > 1)
        reading.note(
            fmt::format("{} is the header; the rows above it are left out", sample[first - 1].place.describe()));
    } else {
      const auto width = [](const CsvLine& line) { return line.cells.size(); };
      while (names_.size() < width(std::ranges::max(sample, {}, width)))
        names_.push_back(std::to_string(names_.size() + 1));
    }
    std::move(sample.begin() + static_cast<std::ptrdiff_t>(first), sample.end(), std::back_inserter(ahead_));
  }

  std::optional<Row> next() override {
    std::optional<CsvLine> line;
    do {
      line = ahead_.empty() ? next_filled() : std::move(ahead_.front());
      if (!ahead_.empty()) ahead_.pop_front();
    } while (line && (line->cells == header_ || is_total(*line)));  // a header comes again in files that were joined
    if (!line) return std::nullopt;
    check_width(*line);
    Row row{line->place};
    line->cells.resize(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) {
      std::string& text = line->cells[i];
      if (names_[i].empty()) continue;
      if (auto items = parse_list_literal(text)) {
        row.cells.push_back({names_[i], std::move(*items), Cell::Shape::kList});
      } else {
        row.cells.push_back({names_[i], {}, Cell::Shape::kUntyped});
        if (!text.empty()) row.cells.back().values.push_back(std::move(text));
      }
    }
    return row;
  }

 private:
  /// In a table of one column, "" is how an empty document is written.
  std::optional<CsvLine> next_filled() {
    return reader_.dialect().delimiter == 0 ? reader_.next() : reader_.next_filled();
  }

  void use_header(const CsvLine& header, std::span<const CsvLine> rows, bool has_rows_above) {
    header_ = header.cells;
    std::set<std::string> taken;
    for (const std::string& cell : header_) {
      const std::string number = std::to_string(names_.size() + 1);
      std::string name = cell.empty() ? number : field_key(cell);
      if (taken.contains(name) && is_one_of(name, "id title text")) {
        throw InputError(header.place, "two columns are named " + quote(name) + ". Rename one");
      }
      while (!taken.insert(name).second) name += "." + number;
      names_.push_back(std::move(name));
    }
    const bool is_named = taken.contains("text") || taken.contains("id") || !reading_.options.fields.text.empty();
    if (!is_named && !names_numbers(header, rows) &&
        (!looks_like_header(header, has_rows_above) || recurs(header, rows))) {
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
  [[nodiscard]] bool is_total(const CsvLine& line) const {
    const auto has_no_word = [](const std::string& cell) {
      return cell.find_first_not_of("0123456789.,- ") == std::string::npos;
    };
    if (line.cells.size() < 2 || !std::all_of(line.cells.begin() + 1, line.cells.end(), has_no_word) ||
        names_[0] == "text" || !says_total(line.cells[0])) {
      return false;
    }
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
                                               quote({&reader_.dialect().delimiter, 1})));
    }
    // Excel may leave out a row's last empty cells, so a short row is no fault in itself.
    const std::size_t previous = std::exchange(last_width_, cells.size());
    if (cells.size() < names_.size() && (cells.size() == 1 || previous + cells.size() == names_.size() + 1)) {
      throw InputError(line.place, fmt::format("the row has {} and the header {}. Put a cell that has line breaks in "
                                               "quotation marks, and remove any note below the table",
                                               count_of(cells.size(), "cell"), names_.size()));
    }
  }

  CsvReader reader_;
  Reading& reading_;
  std::vector<std::string> header_;
  std::vector<std::string> names_;  // empty for a column that is dropped
  std::deque<CsvLine> ahead_;
  std::size_t last_width_ = 0;
};

}  // namespace

std::size_t find_header(std::span<const CsvLine> rows, const InputOptions& options) {
  const auto top = rows.first(std::min<std::size_t>(rows.size(), 30));
  const auto first_where = [&](const auto& test) {
    return static_cast<std::size_t>(std::ranges::find_if(top, test) - top.begin());
  };
  std::vector<std::size_t> uses;  // by column
  for (const CsvLine& row : rows) {
    uses.resize(std::max(uses.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) uses[i] += row.cells[i].empty() ? 0 : 1;
  }
  // A header names the columns that most rows use, except perhaps an index in the first. A title does not.
  const std::size_t full = first_where([&](const CsvLine& row) {
    for (std::size_t i = 1; i < uses.size(); ++i) {
      if (2 * uses[i] > rows.size() && (i >= row.cells.size() || row.cells[i].empty())) return false;
    }
    return row.filled() > 1 || uses.size() == 1 || row.cells[0].empty();
  });
  const std::string wanted = field_key(options.fields.text.empty() ? "text" : options.fields.text.front());
  const std::size_t named = first_where([&](const CsvLine& row) {
    const auto is_known = [&](const std::string& cell) { return field_key(cell) == wanted || field_key(cell) == "id"; };
    return std::ranges::any_of(row.cells, is_known);
  });
  // Further down, "text" may be a value, such as a kind of message.
  const auto is_value = [&] {
    return full < named && looks_like_header(top[full]) &&
           (!looks_like_header(top[named]) || recurs(top[named], rows.subspan(named + 1)));
  };
  if (named < top.size() && !is_value()) return named;
  return full < top.size() ? full : 0;
}

bool looks_like_header(const CsvLine& row, bool is_doubtful) {
  const bool has_number =
      std::ranges::any_of(row.cells, [](const std::string& cell) { return parse_number(cell).has_value(); });
  std::size_t longest = 0;
  for (const std::string& cell : row.cells) {
    // Surveys name their columns by questions.
    if (has_number || cell.find('?') == std::string::npos) longest = std::max(longest, split(cell).size());
  }
  return longest < (has_number || is_doubtful ? 4 : 7);
}

std::unique_ptr<Stream<Row>> read_csv_rows(const Source& source, Reading& reading) {
  return std::make_unique<CsvRows>(source, reading);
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
  if (!options.fields.text.empty() || options.fields.id || options.delimiter || !options.header) return true;
  const TableStart table(start);
  if (table.dialect.delimiter == 0) return table.rows.size() > 1 && field_key(table.rows[0].cells[0]) == "text";
  const auto is_known = [](const std::string& cell) { return is_one_of(field_key(cell), "id text vw_text token"); };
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
