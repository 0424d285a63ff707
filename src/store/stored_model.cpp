#include "topicsmith/store/stored_model.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/column.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/store/stored_phi.h"

namespace topicsmith {

void save_model(const Model& model, const std::filesystem::path& folder, const Context& context) {
  model.dictionary.tokens().save(folder);
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    save_phi(model.levels[level].phi, folder, level, context);
  }
}

const Part& find_model(const Snapshot& snapshot, const std::optional<std::string>& name) {
  if (!name && snapshot.find("model") == nullptr) {
    throw Error(fmt::format("{0} has no model yet. Run: topicsmith train {0}", snapshot.root.native()));
  }
  if (!name) return snapshot.require("model");
  std::size_t models = 0;
  std::size_t trials = 0;
  for (const Part& part : snapshot.parts) {
    if (part.kind == "model" && *name == std::to_string(++models)) return part;
    if (part.kind == "trial" && *name == fmt::format("trial-{}", ++trials)) return part;
  }
  throw UsageError(fmt::format("there is no model {}. The workspace has {}, named 1, 2, …, and {}, named trial-1, …",
                               quote(*name), count_of(models, "version"), count_of(trials, "trial")));
}

Model load_model(const Snapshot& snapshot) {
  const Part& part = find_model(snapshot);
  Model model = load_model(snapshot, part);
  for (const Mark& mark : load_ledger(snapshot).marks) {
    if (mark.part != part.id || mark.name.empty()) continue;
    const TopicPlace place = find_topic(model, mark.topic);
    model.levels[place.level].topics[place.topic].name = mark.name;
  }
  return model;
}

Model load_model(const Snapshot& snapshot, const Part& part) {
  const std::filesystem::path folder = snapshot.checked_folder(part);
  auto description = parse_json<ModelDescription>(part.description);
  Model model{Dictionary(Vocabulary::load(folder), description.weighting), description.documents,
              std::move(description.levels)};
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    model.levels[level].phi = load_phi(folder, level, model.dictionary, model.levels[level].topics.size());
  }
  return model;
}

Model load_named_model(const Snapshot& snapshot, const std::string& name) {
  if (!parse_count(name) && !name.starts_with("trial-") && std::filesystem::exists(Catalogue::path_in(name)))
    return load_model(Snapshot::read(name));
  const Part& part = find_model(snapshot, name);
  return &part == snapshot.find("model") ? load_model(snapshot) : load_model(snapshot, part);
}

bool is_for_current_documents(const Snapshot& snapshot, const Part& model) {
  const auto first_segment = [](const Part& corpus) {
    const std::vector<PartId> segments = parse_json<CorpusDescription>(corpus.description).segments;
    return segments.empty() ? 0 : segments.front();
  };
  return first_segment(snapshot.part(parse_json<ModelDescription>(model.description).corpus)) ==
         first_segment(snapshot.require("corpus"));
}

}  // namespace topicsmith
