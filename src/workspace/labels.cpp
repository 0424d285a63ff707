#include "topicsmith/workspace/labels.h"

#include <set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/json_rows.h"

namespace topicsmith {

std::vector<std::string> field_values(const StoredCorpus& corpus, const Document& document, const std::string& field) {
  const auto modality = corpus.description.analyzer.prose ? std::nullopt : corpus.vocabulary.find_modality(field);
  if (!modality) {
    const Row fields = parse_json_object(document.fields());
    const Cell* cell = fields.find(field);
    return cell == nullptr ? std::vector<std::string>() : cell->values;
  }
  std::vector<TokenCount> cells;
  document.all_counts(cells);
  std::vector<std::string> values;
  for (const TokenCount& cell : cells) {
    if (corpus.vocabulary[cell.token].modality == modality) values.push_back(corpus.vocabulary[cell.token].form);
  }
  return values;
}

std::function<std::optional<std::string>(std::size_t)> label_reader(const StoredCorpus& corpus, const Corpus& documents,
                                                                    std::string field) {
  return [&corpus, &documents, field = std::move(field)](std::size_t document) {
    const std::vector<std::string> values = field_values(corpus, documents[document], field);
    return values.size() == 1 && !trim(values[0]).empty() ? std::optional(std::string(trim(values[0]))) : std::nullopt;
  };
}

std::vector<std::string> field_names(const StoredCorpus& corpus) {
  std::set<std::string> names{"id"};
  if (!corpus.description.analyzer.prose)
    names.insert(corpus.vocabulary.modalities().begin(), corpus.vocabulary.modalities().end());
  for (std::size_t d = 0; d < corpus.documents.size() && names.size() < 50; d += 1 + corpus.documents.size() / 1000) {
    for (const Cell& cell : parse_json_object(corpus.documents[d].fields()).cells) names.insert(cell.name);
  }
  return {names.begin(), names.end()};
}

}  // namespace topicsmith
