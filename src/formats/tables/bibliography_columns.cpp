#include "topicsmith/formats/tables/bibliography_columns.h"

#include <algorithm>
#include <array>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/cell_lists.h"

namespace topicsmith {
namespace {

struct Database {
  std::string_view marks;    // columns that tell it, between bars
  std::string_view renames;  // pairs of a column and its field
  bool commas_divide_authors = false;
};

constexpr auto kDatabases = std::to_array<Database>({
    // Web of Science, whose ID is its Keywords Plus; and the same with full names, as it saves them for Excel.
    {"pt|ti|ut",
     "id|keywords_plus|ut|id|ti|title|ab|abstract|au|authors|py|year|de|keywords|so|journal|di|doi|dt|type"},
    {"article title|ut (unique wos id)",
     "ut (unique wos id)|id|article title|title|publication year|year|author keywords|keywords|keywords plus|"
     "keywords_plus|source title|journal|document type|type"},
    {"title|year|eid", "eid|id|author keywords|keywords|source title|journal|document type|type", true},  // Scopus
    {"pmid|title|first author|journal/book", "pmid|id|journal/book|journal|publication year|year", true},
    {"document title|publication title|abstract",  // IEEE Xplore
     "document title|title|publication title|journal|publication year|year|author keywords|keywords"},
});

bool gives_role(const FieldRoles& roles, std::string_view name) {
  return std::ranges::count(roles.text, name, field_key) > 0 ||
         std::ranges::count(roles.modalities, name, field_key) > 0 || field_key(roles.id.value_or("")) == name ||
         field_key(roles.date.value_or("")) == name;
}

}  // namespace

std::optional<BibliographyColumns> BibliographyColumns::adopt(std::span<std::string> names, InputOptions& options) {
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  const auto* database = std::ranges::find_if(
      kDatabases, [&](const Database& one) { return std::ranges::all_of(split(one.marks, "|"), has); });
  if (database == kDatabases.end()) return std::nullopt;
  const std::vector<std::string_view> renames = split(database->renames, "|");
  for (std::size_t i = 0; i < renames.size(); i += 2) {
    const bool is_named = gives_role(options.fields, renames[i]) || gives_role(options.usual_fields, renames[i]);
    if (has(renames[i + 1]) || (is_named && renames[i] != "id")) continue;
    std::ranges::replace(names, std::string(renames[i]), std::string(renames[i + 1]));
  }
  FieldRoles& usual = options.usual_fields;
  if (!has("text") && std::ranges::none_of(usual.text, has, field_key)) usual.text = {"title", "abstract"};
  if (!has("date") && !usual.date) usual.date = "year";
  BibliographyColumns columns;
  columns.commas_divide_authors_ = database->commas_divide_authors;
  columns.divides_ = !options.list_separator && !options.usual.list_separator;
  return columns;
}

void BibliographyColumns::mend(Cell& cell) const {
  if (cell.shape != Cell::Shape::kUntyped || cell.values.empty()) return;
  const std::string& text = cell.values.front();
  if (text == "[No abstract available]" || text == "[No author name available]") {
    cell.values.clear();
  } else if (divides_ && (cell.name == "authors" || cell.name.starts_with("keywords"))) {
    const bool by_commas = commas_divide_authors_ && cell.name == "authors" && text.find(';') == std::string::npos;
    cell.values = split_list(text, by_commas ? "," : ";");
    cell.shape = Cell::Shape::kList;
  }
}

}  // namespace topicsmith
