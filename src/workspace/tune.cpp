#include "topicsmith/workspace/tune.h"

#include <ranges>
#include <set>
#include <utility>

#include "topicsmith/store/model_step.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_trials.h"

namespace topicsmith {
namespace {

/// The finest level of the last model that no experiment made, so that running one again changes nothing.
int usual_topics(const Snapshot& snapshot) {
  std::set<std::int64_t> tuned;
  for (const Part& part : snapshot.parts | std::views::reverse) {
    if (kExperimentPart.is(part)) tuned.insert(kExperimentPart.description(part).version);
    if (!kModelPart.is(part)) continue;
    const auto description = kModelPart.description(part);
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
  change.commit("tune", context);
  report.reused = reused;
  return report;
}

}  // namespace topicsmith
