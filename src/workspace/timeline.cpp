#include "topicsmith/workspace/timeline.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/store/json.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_model.h"

namespace topicsmith {
namespace {

HistoryStep step_of(const Revision& revision, std::int64_t number, const Snapshot& snapshot) {
  HistoryStep step{number, revision.command, revision.summary, revision.time};
  step.pruned =
      std::ranges::any_of(revision.parts, [&](const auto& role) { return snapshot.part(role.second).pruned; });
  step.documents = parse_json<CorpusDescription>(snapshot.part(revision.parts.at("corpus")).description).info.documents;
  if (!revision.parts.contains("model")) return step;
  const ModelInfo model = parse_json<ModelDescription>(snapshot.part(revision.parts.at("model")).description).info;
  step.version = model.version;
  step.parent = model.parent;
  for (const LevelInfo& level : model.levels) step.topics.push_back(level.topics);
  return step;
}

}  // namespace

Timeline::Timeline(const std::filesystem::path& root) : snapshot(Snapshot::read(root)) {
  for (const Revision& revision : Catalogue(root, false).revisions()) {
    if (revision.id > snapshot.revision.id) break;  // a writer has committed since
    if (revision.command == "trial" || revision.command == "prune") continue;
    if (revision.command == "undo") {
      history.steps[standing.back()].undone = true;
      standing.pop_back();
    } else {
      standing.push_back(roles.size());
      roles.push_back(revision.parts);
      history.steps.push_back(step_of(revision, std::ssize(roles), snapshot));
    }
    visits.push_back(standing.back());
  }
  history.steps[standing.back()].current = true;
}

std::vector<std::size_t> Timeline::last_visited(std::size_t count) const {
  std::vector<std::size_t> steps;
  for (const std::size_t step : visits | std::views::reverse) {
    if (steps.size() < count && !history.steps[step].pruned && std::ranges::count(steps, step) == 0)
      steps.push_back(step);
  }
  return steps;
}

}  // namespace topicsmith
