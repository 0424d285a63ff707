#include "topicsmith/formats/tables/prose_field.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {
namespace {

constexpr std::string_view kNestedAdvice =
    ". If the documents are nested in this object, take them out first, as with jq -c '.data[]'";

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

}  // namespace

std::string guess_prose_field(std::span<const Row> rows, const FieldRoles& roles) {
  constexpr double kLeastWords = 4;
  constexpr double kLead = 4;  // over the next field
  std::vector<FieldWords> fields = count_words(rows);
  std::vector<std::string> names;
  for (const FieldWords& field : std::span(fields).first(std::min<std::size_t>(fields.size(), 50)))
    names.push_back(field.name);

  const auto title = std::ranges::find(fields, "title", [](const FieldWords& field) { return field_key(field.name); });
  const double title_words = title == fields.end() ? 0 : title->mean;
  std::erase_if(fields, [&](const FieldWords& field) {
    const std::string key = field_key(field.name);
    return key == "title" || key == field_key(roles.id.value_or("id")) ||
           key == field_key(roles.date.value_or("date")) || std::ranges::count(roles.modalities, key, field_key) > 0;
  });
  std::ranges::stable_sort(fields, std::greater(), &FieldWords::mean);
  fields.resize(std::max<std::size_t>(fields.size(), 2));
  const bool is_named_so = is_one_of(field_key(fields[0].name), "body content abstract message review comment текст");
  const bool is_long = fields[0].mean >= (is_named_so || names.size() == 1 ? 0.5 : std::max(kLeastWords, title_words));
  if (is_long && (fields[0].mean >= kLead * fields[1].mean || fields[1].mean < kLeastWords - 1)) return fields[0].name;
  if (fields[0].mean < kLeastWords && title_words >= kLeastWords) return "title";

  const bool is_nested = std::ranges::count(rows[0].cells, Cell::Shape::kNested, &Cell::shape) > 0;
  throw InputError(
      {rows[0].place.file},
      fmt::format("there is no field 'text', and it is not plain which holds the prose. The fields are {}; "
                  "name one or more with ‹text›{}",
                  join(names), rows.size() == 1 && is_nested ? kNestedAdvice : ""));
}

}  // namespace topicsmith
