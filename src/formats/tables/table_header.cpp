#include "topicsmith/formats/tables/table_header.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/money.h"
#include "topicsmith/formats/tables/row.h"
#include "topicsmith/text/characters.h"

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

/// A number or a date. A unit such as m2 is not.
bool is_figure(std::string_view cell) {
  if (cell.size() >= 40) return false;
  const std::optional<Money> money = parse_money(trim(cell, "%"));
  const bool starts_with_letter = !cell.empty() && is_ascii_letter(cell[0]);
  return (money && !starts_with_letter) || parse_date(cell).is_date();
}

/// Whether nine in ten of a column's values are figures.
bool holds_figures(std::span<const CsvLine> rows, std::size_t column) {
  std::size_t figures = 0;
  std::size_t filled = 0;
  for (const CsvLine& row : rows.first(std::min<std::size_t>(rows.size(), 30))) {
    if (means_missing(row.cell(column))) continue;
    ++filled;
    figures += is_figure(row.cell(column)) ? 1 : 0;
  }
  return figures >= 2 && 10 * figures >= 9 * filled;
}

/// StartDate and Start Date are one name.
std::string without_spaces(std::string_view name) {
  std::string key = field_key(name);
  std::erase(key, ' ');
  return key;
}

/// Whether a row has no figure where the rows below have them, and gives some other sign that it is no document.
bool is_lower_header(const CsvLine& row, const CsvLine& header, std::span<const CsvLine> below) {
  std::size_t over_figures = 0;
  std::size_t echoes = 0;
  bool has_unit = false;
  bool only_units = true;
  bool names_a_part = false;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const std::string& cell = row.cells[i];
    if (cell.empty()) continue;
    const bool has_figures = holds_figures(below, i);
    if (has_figures && is_figure(cell)) return false;
    const bool is_word = cell == "-" || !means_missing(cell);
    const bool is_aside = cell == "-" || cell.starts_with('(') || cell.starts_with('[');
    over_figures += has_figures && !means_missing(cell) ? 1 : 0;
    // A ticked box may hold its column's name, but then other rows do too.
    const auto has_it = [&](const CsvLine& other) { return other.cell(i) == cell; };
    echoes += without_spaces(cell) == without_spaces(header.cell(i)) && std::ranges::none_of(below, has_it) ? 1 : 0;
    has_unit = has_unit || has_figures;
    only_units = only_units && is_word && cell.size() <= 24 && (has_figures || is_aside);
    names_a_part = names_a_part || cell == "Open-Ended Response" ||
                   (has_figures && i > 0 && header.cell(i).empty() && !means_missing(cell));
  }
  return (has_unit && only_units) || names_a_part || echoes >= 2 || over_figures >= 3 ||
         (echoes > 0 && over_figures > 0);
}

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
  const std::size_t named = first_where([&](const CsvLine& row) {
    const auto is_known = [&](const std::string& cell) {
      const std::string key = field_key(cell);
      return names_prose(cell, options) || key == "id" || key == "respondent id";
    };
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

bool heads_rows(const CsvLine& row, std::span<const CsvLine> below, bool is_doubtful) {
  // Only pandas names every column by a figure, and it starts at 0.
  const auto is_name = [](const std::string& cell) { return !cell.empty() && (cell == "0" || !is_figure(cell)); };
  if (std::ranges::none_of(row.cells, is_name)) return false;
  return names_numbers(row, below) || (looks_like_header(row, is_doubtful) && !recurs(row, below));
}

bool is_surely_header(const CsvLine& row, std::span<const CsvLine> below, const InputOptions& options) {
  const auto is_known = [&](const std::string& cell) { return names_prose(cell, options) || field_key(cell) == "id"; };
  return std::ranges::none_of(row.cells, is_figure) && looks_like_header(row, true) && !recurs(row, below) &&
         (std::ranges::any_of(row.cells, is_known) || names_numbers(row, below));
}

std::size_t take_lower_headers(CsvLine& header, std::span<const CsvLine> below) {
  // Qualtrics ends its header with a row of JSON.
  for (std::size_t i = 0; i < std::min<std::size_t>(below.size(), 2); ++i) {
    const auto is_import_id = [](const std::string& cell) { return cell.find(R"("ImportId":)") < 3; };
    if (std::ranges::any_of(below[i].cells, is_import_id)) return i + 1;
  }
  std::size_t count = 0;
  for (; count < 2 && count + 1 < below.size(); ++count) {
    const CsvLine& row = below[count];
    if (row.cells == header.cells || !is_lower_header(row, header, below.subspan(count + 1))) break;
    const CsvLine upper = header;
    header.cells.resize(std::max(header.cells.size(), row.cells.size()));
    for (std::size_t i = 1; i < row.cells.size(); ++i) {
      if (row.cells[i].empty() || !upper.cell(i).empty()) continue;
      header.cells[i] = row.cells[i];
      if (!row.cells[i - 1].empty()) header.cells[i - 1] = row.cells[i - 1];
    }
  }
  return count;
}

}  // namespace topicsmith
