#include "topicsmith/formats/tables/prose_field.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {
namespace {

struct FieldWords {
  std::string name;
  double mean = 0;  // words in a row
};

/// In order of first appearance.
std::vector<FieldWords> count_words(std::span<const Row> rows) {
  std::vector<FieldWords> fields;
  StringMap<std::size_t> indices;
  WordSplitter splitter;
  for (const Row& row : rows) {
    for (const Cell& cell : row.cells) {
      const auto [entry, is_new] = indices.try_emplace(cell.name, fields.size());
      if (is_new) fields.push_back({cell.name});
      double& mean = fields[entry->second].mean;
      for (const std::string& value : cell.values) {
        splitter.split(utf8_prefix(value, 20'000), [&](std::string_view word) {
          if (word.find_first_of("0123456789") == std::string_view::npos) mean += ratio(1, rows.size());
        });
      }
    }
  }
  return fields;
}

/// Empty if it is not plain.
std::string likeliest_prose(std::vector<FieldWords> fields, const FieldRoles& roles) {
  constexpr double kLeastWords = 4;
  constexpr double kLead = 4;  // over the next field
  const bool is_only = fields.size() == 1;
  const auto title = std::ranges::find(fields, "title", [](const FieldWords& field) { return field_key(field.name); });
  const double title_words = title == fields.end() ? 0 : title->mean;
  std::erase_if(fields, [&](const FieldWords& field) {
    const std::string key = field_key(field.name);
    return key == "title" || key == field_key(roles.id.value_or("id")) ||
           key == field_key(roles.date.value_or("date")) || std::ranges::count(roles.modalities, key, field_key) > 0;
  });
  std::ranges::stable_sort(fields, std::greater(), &FieldWords::mean);
  fields.resize(std::max<std::size_t>(fields.size(), 2));
  const std::string last_step = field_key(fields[0].name.substr(fields[0].name.rfind('.') + 1));
  const bool is_named_so = is_one_of(last_step, "text full_text body content abstract message review comment текст");
  const bool is_long = fields[0].mean >= (is_named_so || is_only ? 0.5 : std::max(kLeastWords, title_words));
  if (is_long && (fields[0].mean >= kLead * fields[1].mean || fields[1].mean < kLeastWords - 1)) return fields[0].name;
  return fields[0].mean < kLeastWords && title_words >= kLeastWords ? "title" : "";
}

/// The rows with their nested fields too.
std::vector<Row> with_nested(std::span<const Row> rows) {
  std::vector<Row> whole(rows.begin(), rows.end());
  for (Row& row : whole) std::ranges::move(nested_cells(row), std::back_inserter(row.cells));
  return whole;
}

/// For objects that may not be the documents, but hold them.
std::string records_advice(std::span<const Row> rows) {
  const std::vector<Cell>& cells = rows[0].cells;
  const auto size = [](const Cell& cell) { return cell.shape == Cell::Shape::kNested ? cell.json.size() : 0; };
  const auto largest = std::ranges::max_element(cells, {}, size);
  if (largest != cells.end() && size(*largest) > 0 && largest->json.starts_with("[{"))
    return fmt::format(". If each item of {} is a document, add ‹records={}›", quote(largest->name), largest->name);
  if (rows.size() > 1 || cells.empty() || std::ranges::count(cells, 0U, size) > 0) return "";
  return ". If each of these is a document, add ‹records=*›; from pandas, save with orient='records'";
}

}  // namespace

std::string guess_prose_field(std::span<Row> rows, const FieldRoles& roles) {
  std::string name = likeliest_prose(count_words(rows), roles);
  if (!name.empty() && name != "title") return name;

  const std::vector<Row> whole = with_nested(rows);
  const std::vector<FieldWords> fields = count_words(whole);
  const std::string nested = likeliest_prose(fields, roles);
  // Prose within a list may well be several documents.
  const auto has_list = [&](const Row& row) {
    const Cell* cell = row.find(nested);
    return cell != nullptr && cell->shape == Cell::Shape::kList;
  };
  if (!nested.empty() && std::ranges::none_of(whole, has_list)) name = nested;
  for (Row& row : rows) add_nested_cell(row, name);
  if (!name.empty()) return name;

  std::vector<std::string> names;
  for (const FieldWords& field : std::span(fields).first(std::min<std::size_t>(fields.size(), 50)))
    names.push_back(field.name);
  throw InputError(
      {rows[0].place.file},
      fmt::format("there is no field 'text', and it is not plain which holds the prose. The fields are {}; "
                  "name one or more with ‹text›{}",
                  join(names), records_advice(rows)));
}

}  // namespace topicsmith
