#include "topicsmith/search/document_fields.h"

#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/json_rows.h"
#include "topicsmith/search/field_values.h"

namespace topicsmith {

bool DocumentFields::is_date(const std::string& field) const {
  const std::string key = field_key(field);
  return !modality_of(field) && (key == "date" || key == field_key(date_field.value_or("date")));
}

std::vector<std::string> DocumentFields::values(const Document& document, const std::string& field) const {
  const auto modality = modality_of(field);
  if (!modality) return json_field_values(document.fields(), field);
  std::vector<TokenCount> cells;
  document.all_counts(cells);
  std::vector<std::string> forms;
  for (const TokenCount& cell : cells) {
    if (vocabulary[cell.token].modality == modality) forms.emplace_back(vocabulary[cell.token].form);
  }
  return forms;
}

std::function<std::optional<std::string>(std::size_t)> DocumentFields::label_reader(const Corpus& documents,
                                                                                    std::string field) const {
  return [fields = *this, &documents, field = std::move(field)](std::size_t document) {
    const std::vector<std::string> values = fields.values(documents[document], field);
    return values.size() == 1 && !trim(values[0]).empty() ? std::optional(value_key(values[0])) : std::nullopt;
  };
}

std::vector<std::string> DocumentFields::names() const {
  std::set<std::string> found{"id"};
  if (!prose) found.insert(vocabulary.modalities().begin(), vocabulary.modalities().end());
  for (std::size_t d = 0; d < corpus.size() && found.size() < 50; d += 1 + corpus.size() / 1000) {
    for (const Cell& cell : parse_json_object(corpus[d].fields()).cells) found.insert(cell.name);
  }
  return {found.begin(), found.end()};
}

void DocumentFields::refuse(const std::string& field) const {
  throw UsageError("no document has a value of " + quote(field) + ". The fields are " + join(names()));
}

}  // namespace topicsmith
