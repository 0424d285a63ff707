#include "topicsmith/formats/tables/table_text.h"

#include <algorithm>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith {
namespace {

/// -5, +1 234,5, -12.5% and a lone dash are no formulas. Some programs trim a cell before they look.
bool may_run_as_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
  if (text.empty() || text.substr(0, 1).find_first_of("=+-@") != 0) return false;
  if (text[0] == '=' || text[0] == '@') return true;
  const std::string_view rest = text.substr(1);
  return rest.find_first_not_of("0123456789.,% \u00A0\u202F") != std::string_view::npos && !parse_number(rest);
}

void add_csv_cell(std::string_view cell, SpreadsheetCsv& csv) {
  // Spreadsheets may divide at semicolons and tabs too.
  const auto divides = [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t'; };
  const bool is_quoted = std::ranges::any_of(cell, divides);
  if (is_quoted) csv.text += '"';
  if (may_run_as_formula(cell)) {
    csv.text += '\'';
    ++csv.guarded;
  }
  for (std::size_t mark = 0; is_quoted && (mark = cell.find('"')) != std::string_view::npos;) {
    csv.text.append(cell.substr(0, mark)).append("\"\"");
    cell.remove_prefix(mark + 1);
  }
  csv.text.append(cell).append(is_quoted ? "\"," : ",");
}

}  // namespace

void SpreadsheetCsv::add_header(std::span<const std::string> names) {
  for (const std::string& name : names) add_csv_cell(name, *this);
  text.back() = '\n';
}

void SpreadsheetCsv::add_row(std::span<const TableCell> cells) {
  for (const TableCell& cell : cells) add_csv_cell(cell.text, *this);
  text.back() = '\n';
}

std::vector<std::string> distinct_names(std::span<const std::string> columns) {
  std::set<std::string> taken(columns.begin(), columns.end());
  std::set<std::string_view> seen;
  std::vector<std::string> names;
  for (const std::string& column : columns) {
    std::string& name = names.emplace_back(column);
    if (!column.empty() && seen.insert(column).second) continue;
    do {
      name += (name.empty() ? "" : ".") + std::to_string(names.size());
    } while (!taken.insert(name).second);
  }
  return names;
}

void add_json(const TableCell& cell, std::string& json) {
  const CellKind kind = cell.kind.value_or(CellKind::kBlank);
  if (kind == CellKind::kBlank) {
    json += "null";
  } else if (kind == CellKind::kBoolean) {
    json += ascii_lower(cell.text);
  } else if (kind == CellKind::kNumber || kind == CellKind::kJson) {
    json += cell.text;
  } else {
    json += json_string(cell.text);
  }
}

std::string json_lines(const TypedTable& table, Range rows) {
  std::vector<std::string> keys = distinct_names(table.columns);
  for (std::string& key : keys) key = json_string(key) + ":";
  std::string lines;
  table.read(rows, [&](std::span<const TableCell> cells) {
    lines += '{';
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].kind) continue;
      add_json(cells[i], lines.append(lines.back() == '{' ? "" : ",").append(keys[i]));
    }
    lines += "}\n";
  });
  return lines;
}

}  // namespace topicsmith
