#include "topicsmith/model/recipe.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/settings/user_tables.h"

namespace topicsmith {
namespace {

/// Those of a plan that are not the user's.
std::vector<RegularizerSpec> added_regularizers(const LevelPlan& plan, const TrainSettings& settings, int level) {
  std::vector<RegularizerSpec> added = plan.regularizers;
  for (const RegularizerSpec& given : settings.regularizers) {
    const auto same = std::ranges::find_if(added, [&](const RegularizerSpec& spec) {
      return spec.kind.index() == given.kind.index() && spec.tau == given.tau && spec.level == given.level;
    });
    if (given.suits(plan.topics) && given.level.value_or(level) == level && same != added.end()) added.erase(same);
  }
  return added;
}

/// One that every level has is listed once, and any other for each of its levels.
std::vector<RegularizerSpec> recipe_of(const TrainSettings& settings, const Model& model) {
  std::vector<std::pair<std::string, RegularizerSpec>> all;  // by their JSON
  for (int level = 1; level <= std::ssize(model.levels); ++level) {
    const LevelPlan plan = replan_level(settings, model.dictionary, level - 1, model.levels[level - 1].topics);
    for (const RegularizerSpec& spec : added_regularizers(plan, settings, level))
      all.emplace_back(dump_json(spec), spec).second.level = level;
  }
  std::vector<RegularizerSpec> recipe;
  for (auto& entry : all) {
    const auto levels = std::ranges::count(all | std::views::keys, entry.first);
    if (levels == std::ssize(model.levels)) {
      if (entry.second.level != 1) continue;
      entry.second.level.reset();
    }
    recipe.push_back(entry.second);
  }
  return recipe;
}

}  // namespace

ModelAsRun model_as_run(ModelInfo info, const Model& model) {
  ModelAsRun run{std::move(info)};
  if (run.source) return run;
  TrainSettings& settings = run.settings;
  run.recipe = recipe_of(settings, model);
  settings.start = replan_level(settings, model.dictionary, 0, model.levels.front().topics).start;
  settings.damp_counts = model.dictionary.weighting().damped;
  settings.keep_repeats = model.dictionary.weighting().boilerplate == nullptr;
  if (run.edited) return run;
  settings.background = run.levels.front().background;
  settings.topics.clear();
  for (const LevelInfo& level : run.levels) settings.topics.push_back(level.topics);
  return run;
}

void to_json(Json& json, const ModelAsRun& model) {
  json = static_cast<const ModelInfo&>(model);
  for (const RegularizerSpec& spec : model.recipe)
    json["settings"]["regularizers"].emplace_back(spec)[kFromRecipe] = true;
}

WorkspaceInfo describe(const Snapshot& snapshot) {
  WorkspaceInfo info{snapshot.description(kCorpusPart).info};
  if (const Part* model = snapshot.find(kModelPart))
    info.model = model_as_run(model_info(snapshot), load_model_as_stored(snapshot, *model));
  info.format_version = snapshot.format_version;
  info.notes = lost_topic_notes(snapshot);
  return info;
}

struct InfoOperation {
  bool methods = false;

  void declare(OptionTable& add) {
    add("methods", methods, "A paragraph for a paper, and the settings and commands that repeat the run");
  }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    if (!methods) return describe(Snapshot::read(call.root));
    const std::shared_ptr<const Workspace> workspace = call.workspace();
    WorkspaceInfo info = describe(workspace->snapshot());
    info.methods = describe_methods(*workspace);
    return info;
  }
};

Operation info_operation() {
  return operation<InfoOperation>("Describe a workspace and its model",
                                  "topicsmith info news --json\n"
                                  "topicsmith info news --methods");
}

}  // namespace topicsmith
