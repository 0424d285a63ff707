#include "topicsmith/store/stored_model.h"

#include <fmt/core.h>

#include <map>
#include <ranges>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/corpus/landmarks.h"
#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

/// A mark moves on to later versions, so an earlier one takes its names from the ledger that it was last current with.
const Part* last_ledger_of(const Snapshot& snapshot, const Part& model) {
  if (snapshot.find(kModelPart) == &model) return nullptr;
  const std::vector<Revision> revisions = snapshot.revisions();
  for (const Revision& revision : revisions | std::views::reverse) {
    if (snapshot.find(kModelPart, revision) == &model) return snapshot.find(kLedgerPart, revision);
  }
  return nullptr;
}

/// By topic.
std::map<std::string, std::string> given_names(const Snapshot& snapshot, const Part& model) {
  std::map<std::string, std::string> names;
  for (const Part* ledger : {last_ledger_of(snapshot, model), snapshot.find(kLedgerPart)}) {
    if (ledger == nullptr || ledger->pruned) continue;
    for (const Mark& mark : snapshot.records(kLedgerPart, *ledger).marks) {
      if (mark.part == model.id) names[mark.topic] = mark.name;
    }
  }
  std::erase_if(names, [](const auto& entry) { return entry.second.empty(); });
  return names;
}

Model with_given_names(Model model, const Snapshot& snapshot, const Part& part) {
  for (const auto& [topic, given] : given_names(snapshot, part)) {
    const TopicPlace place = find_topic(model, topic);
    model.levels[place.level].topics[place.topic].name = given;
  }
  return model;
}

Model load_described(const Snapshot& snapshot, const Part& part, ModelInfo& info) {
  const std::filesystem::path folder = snapshot.checked_folder(part);
  ModelDescription description = kModelPart.description(part);
  info = std::move(description.info);
  description.weighting.boilerplate = Boilerplate::load(folder);
  description.weighting.landmarks = Landmarks::load(folder);
  snapshot.check_presence(part);  // or a file that was pruned just now would pass for absent
  const Part& tokens = description.tokens ? snapshot.part(*description.tokens) : part;
  Model model{Dictionary(Vocabulary::load(snapshot.checked_folder(tokens)), description.weighting),
              description.documents, std::move(description.levels)};
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    model.levels[level].phi = description.tokens
                                  ? load_phi(snapshot, snapshot.part(description.phis.at(level)), model.dictionary)
                                  : load_phi(folder, level, model.dictionary, model.levels[level].topics.size());
  }
  return model;
}

}  // namespace

void store_matrices(Change& change, const Model& model, ModelDescription& about, const Context& context) {
  const Vocabulary& tokens = model.dictionary.tokens();
  const Part* same = part_in(change.state(), tokens.saved_in().value_or(""), kTokensPart);
  about.tokens = same != nullptr
                     ? same->id
                     : change.add(kTokensPart, [&](const std::filesystem::path& folder) { tokens.save(folder); });
  about.phis.clear();
  for (const Level& level : model.levels) about.phis.push_back(store_phi(change, level.phi, model.dictionary, context));
}

void save_weighting(const Weighting& weighting, const std::filesystem::path& folder) {
  if (weighting.boilerplate) weighting.boilerplate->save(folder);
  if (weighting.landmarks) weighting.landmarks->save(folder);
}

PartId store_model(Change& change, const TypedPartKind<ModelDescription>& kind, const Model& model, ModelInfo info,
                   std::string key, const Context& context) {
  const CorpusDescription corpus = change.state().description(kCorpusPart);
  if (!info.arrived && model.documents == corpus.info.documents) info.arrived = corpus.documents_ever();
  ModelDescription about{change.state().require(kCorpusPart).id,
                         model.documents,
                         model.dictionary.weighting(),
                         model.levels,
                         std::move(info),
                         std::move(key)};
  store_matrices(change, model, about, context);
  return change.add(kind, [&](const std::filesystem::path& folder) { save_weighting(about.weighting, folder); }, about);
}

const Part& find_model(const Snapshot& snapshot, const std::optional<std::string>& name) {
  if (!name && snapshot.find(kModelPart) == nullptr) {
    throw Error(fmt::format("{0} has no model yet. Run: topicsmith train {0}", snapshot.root.native()));
  }
  if (!name) return snapshot.require(kModelPart);
  std::size_t models = 0;
  std::size_t trials = 0;
  for (PartId id = 1; id <= snapshot.contents.last_part(); ++id) {
    const std::string_view kind = snapshot.contents.kind(id);
    if (kind == kModelPart.name && *name == std::to_string(++models)) return snapshot.part(id);
    if (kind == kTrialPart.name && *name == trial_name(static_cast<std::int64_t>(++trials))) return snapshot.part(id);
  }
  throw UsageError(fmt::format("there is no model {}. The workspace has {}, named 1, 2, …, and {}, named trial-1, …",
                               quote(*name), count_of(models, "version"), count_of(trials, "trial")));
}

ModelInfo model_info(const Snapshot& snapshot, const std::optional<std::string>& name) {
  return kModelPart.description(find_model(snapshot, name)).info;
}

Model load_model(const Snapshot& snapshot, const std::optional<std::string>& name) {
  const Part& part = find_model(snapshot, name);
  return with_given_names(load_model_as_stored(snapshot, part), snapshot, part);
}

Model load_model(const Snapshot& snapshot, ModelInfo& info) {
  const Part& part = find_model(snapshot);
  return with_given_names(load_described(snapshot, part, info), snapshot, part);
}

Model load_model_as_stored(const Snapshot& snapshot, const Part& part) {
  ModelInfo info;
  return load_described(snapshot, part, info);
}

Model load_model_or_workspace(const Snapshot& snapshot, const std::string& name) {
  if (!parse_count(name) && !name.starts_with(kTrialPart.label) && std::filesystem::exists(Catalogue::path_in(name)))
    return load_model(Snapshot::read(name));
  return load_model(snapshot, name);
}

bool is_for_current_documents(const Snapshot& snapshot, const Part& model) {
  const auto first_segment = [](const Part& corpus) { return kCorpusPart.description(corpus).first_segment(); };
  return first_segment(snapshot.part(kModelPart.description(model).corpus)) ==
         first_segment(snapshot.require(kCorpusPart));
}

}  // namespace topicsmith
