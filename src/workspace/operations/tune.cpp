#include <fmt/format.h>

#include <ranges>
#include <set>
#include <utility>

#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_trials.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith {
namespace {

/// The finest level of the last model that no experiment made, so that running one again changes nothing.
int usual_topics(const Snapshot& snapshot) {
  std::set<std::int64_t> tuned;
  for (const ExperimentReport& experiment : load_experiments(snapshot)) tuned.insert(experiment.version);
  const std::vector<const Part*> models = snapshot.all(kModelPart);
  for (const Part* part : models | std::views::reverse) {
    const auto description = kModelPart.description(*part);
    if (tuned.contains(description.info.version)) continue;
    return static_cast<int>(subject_count(description.levels.back().topics));
  }
  return 20;
}

}  // namespace

ExperimentReport tune(const std::filesystem::path& root, Recipe recipe, const std::string& name,
                      const Context& context) {
  recipe.validate();
  Change change(root, false);
  const StoredCorpus corpus = StoredCorpus::load(change.state());
  if (recipe.model.topics.empty()) recipe.model.topics = {usual_topics(change.state())};
  ExperimentReport report = run_trials(change, corpus, recipe, context);
  use_step(change, corpus, find_model(change.state(), trial_name(report.best)), context);
  report.recipe = name;
  report.version = model_info(change.state()).version;
  const std::uint64_t reused = std::exchange(report.reused, 0);  // that is about this run, so it is not stored
  change.add(kExperimentPart, [](const std::filesystem::path& /*no files*/) {}, report);
  report.notes = lost_topic_notes(change.state());
  change.commit("tune", context);
  report.reused = reused;
  return report;
}

struct TuneOperation {
  std::string name = "baseline";
  std::vector<int> topics;
  std::optional<std::uint64_t> seed;

  void declare(OptionTable& add) {
    add("recipe", name, "A TOML file, or one of " + fmt::format("{}", fmt::join(split(kShippedRecipes), ", ")),
        {.label = "NAME|FILE", .names_file = [](std::string_view given) { return shipped_recipe(given).empty(); }});
    add("topics", topics, "Subject topics",
        {.usual = "the recipe's, or those of the last model that you trained, or 20", .least = 1, .most = kMaxTopics});
    add("seed", seed, "The random seed", {.usual = "the recipe's, or 1"});
  }

  [[nodiscard]] ExperimentReport run(const Call& call) const {
    Recipe recipe = read_recipe(name);
    recipe.override(topics, seed);
    return tune(call.root, recipe, std::filesystem::path(name).filename(), call.context);
  }
};

Operation tune_operation() {
  return operation<TuneOperation>("Search for good settings in stages, by a recipe, and make the best model current",
                                  "topicsmith tune news --recipe intra-text --topics 30");
}

}  // namespace topicsmith
