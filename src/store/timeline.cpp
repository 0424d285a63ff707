#include "topicsmith/store/timeline.h"

#include <algorithm>
#include <ranges>

#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

/// A model's description is long, and many steps share one.
using ModelInfos = std::map<PartId, ModelInfo>;

HistoryStep step_of(const Revision& revision, std::int64_t number, const Snapshot& snapshot, ModelInfos& models) {
  HistoryStep step{number, revision.command, revision.summary, revision.time};
  step.pruned = std::ranges::any_of(revision.parts | std::views::values,
                                    [&](PartId id) { return snapshot.contents.is_pruned(id); });
  step.documents = documents_at(snapshot, revision);
  const Part* part = snapshot.find(kModelPart, revision);
  if (part == nullptr) return step;
  if (!models.contains(part->id)) models.emplace(part->id, kModelPart.description(*part).info);
  const ModelInfo& model = models.at(part->id);
  step.version = model.version;
  step.parent = model.parent;
  for (const LevelInfo& level : model.levels) step.topics.push_back(level.topics);
  return step;
}

}  // namespace

std::uint64_t documents_at(const Snapshot& snapshot, const Revision& revision) {
  if (revision.documents) return *revision.documents;
  const Part& corpus = *snapshot.find(kCorpusPart, revision);
  if (corpus.description == Part().description)
    throw Error("the history was pruned while this command ran. Run the command again");
  return kCorpusPart.description(corpus).info.documents;
}

Timeline::Timeline(const Snapshot& snapshot) {
  ModelInfos models;
  for (const Revision& revision : snapshot.revisions()) {
    if (revision.command == "trial" || revision.command == "prune") continue;
    if (revision.command == "undo") {
      history.steps[standing.back()].undone = true;
      standing.pop_back();
    } else {
      standing.push_back(revisions.size());
      revisions.push_back(revision);
      history.steps.push_back(step_of(revision, std::ssize(revisions), snapshot, models));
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
