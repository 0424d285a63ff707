#include "topicsmith/workspace/workspace.h"

#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/text/normalizer.h"

namespace topicsmith {

Workspace::Workspace(const Snapshot& snapshot)
    : snapshot_(snapshot),
      model_(load_model(snapshot)),
      model_info_(topicsmith::model_info(snapshot)),
      corpus_(StoredCorpus::load(snapshot)),
      words_(snapshot.checked_folder(kWordIndexPart), corpus_.documents, corpus_.vocabulary) {
  const std::filesystem::path folder = snapshot.checked_folder(kTopicIndexPart);
  for (const Level& level : model_.levels) indexes_.emplace_back(folder, indexes_.size(), level.topics);
  indexed_.emplace(IndexedCorpus{corpus_.documents, corpus_.vocabulary, model_, words_, indexes_,
                                 corpus_.description.analyzer.prose || corpus_.documents.has_repeated_tokens(),
                                 corpus_.description.analyzer, corpus_.fields()});
}

std::size_t Workspace::level_index(std::optional<int> level) const { return topicsmith::level_index(model_, level); }

// Names of codes hold spaces, so a typed query lists them between commas, each whole or in part.
Record Workspace::as_query(Record record) const {
  const Profiling* profiling = corpus_.description.profiling.get();
  if (profiling == nullptr || !record.is_prose) return record;
  const Dictionary& dictionary = model_.dictionary;
  const std::string typed = std::exchange(record.text, {});
  for (const std::string_view piece : split(typed, ",;\n")) {
    const std::string wanted = fold_case(trim(piece));
    std::vector<std::string> found;
    for (std::size_t row = 0; row < dictionary.rows(0).end && !wanted.empty(); ++row) {
      const std::string name = fold_case(dictionary.tokens()[row].key);
      if (name == wanted) found.clear();
      if (name.find(wanted) != std::string::npos) found.push_back(dictionary.tokens()[row].key);
      if (name == wanted) break;
    }
    for (std::string& name : found)
      record.tokens.push_back({std::move(name), record.modality_index(profiling->main_modality())});
    if (found.empty()) record.text.append(piece).append(" ");
  }
  return record;
}

Population Workspace::population(const Breakdown& breakdown, const Context& context) const {
  Dating dating;
  if (const auto& profiling = corpus_.description.profiling)
    dating = {profiling->rules.per.value_or(Period::kDay),
              "a profile has no one date. Import with --date and --per month"};
  return {*indexed_, breakdown, dating, context};
}

}  // namespace topicsmith
