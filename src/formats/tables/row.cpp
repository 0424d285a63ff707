#include "topicsmith/formats/tables/row.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {

const Cell* Row::find(std::string_view name) const {
  auto found = std::ranges::find(cells, name, &Cell::name);
  if (found == cells.end()) {
    found = std::ranges::find(cells, field_key(name), [](const Cell& cell) { return field_key(cell.name); });
  }
  return found == cells.end() ? nullptr : &*found;
}

std::string Row::value(std::string_view name) const {
  const Cell* cell = find(name);
  return cell == nullptr || cell->values.empty() ? "" : cell->values.front();
}

std::string field_key(std::string_view name) {
  return is_all_ascii(name) ? ascii_lower(trim(name)) : unicode_lower(trim_spaces(name));
}

bool names_prose(std::string_view cell, const InputOptions& options) {
  const std::string key = field_key(cell);
  if (!options.fields.text.empty()) return std::ranges::count(options.fields.text, key, field_key) > 0;
  // The columns of a table without a header are named by their numbers, which any cell may hold.
  return key == "text" || (std::ranges::count(options.usual_fields.text, key, field_key) > 0 && !parse_count(key));
}

bool says_total(std::string_view cell) {
  constexpr auto kWords = std::to_array<std::string_view>({"total", "totals", "grand total", "итого", "всего", "итог",
                                                           "общий итог", "summe", "gesamt", "合计", "总计", "合計"});
  return cell.size() <= 24 && std::ranges::count(kWords, trim(field_key(cell), ":")) > 0;
}

Cell text_cell(std::string name, std::string text) {
  Cell cell{std::move(name)};
  if (!text.empty()) cell.values.push_back(std::move(text));
  return cell;
}

}  // namespace topicsmith
