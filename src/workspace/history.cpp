#include "topicsmith/workspace/history.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/workspace/change.h"
#include "topicsmith/workspace/json.h"
#include "topicsmith/workspace/stored_corpus.h"
#include "topicsmith/workspace/stored_model.h"

namespace topicsmith {
namespace {

/// The revisions as a person sees them: an undo is no step of its own, and neither is a trial of an experiment.
struct Timeline {
  explicit Timeline(const std::filesystem::path& root) {
    const std::vector<Revision> revisions = Catalogue(root, false).revisions();
    const Snapshot snapshot = Snapshot::read(root);
    for (const Revision& revision : revisions) {
      if (revision.command == "undo") {
        history.steps[standing.back()].undone = true;
        standing.pop_back();
      } else if (revision.command != "trial") {
        standing.push_back(history.steps.size());
        add(revision, snapshot);
      }
    }
    if (!standing.empty()) history.steps[standing.back()].current = true;
  }

  void add(const Revision& revision, const Snapshot& snapshot) {
    roles.push_back(revision.parts);
    HistoryStep& step =
        history.steps.emplace_back(std::ssize(roles), revision.command, revision.summary, revision.time);
    step.documents =
        parse_json<CorpusDescription>(snapshot.part(revision.parts.at("corpus")).description).info.documents;
    if (!revision.parts.contains("model")) return;
    const ModelInfo model = parse_json<ModelDescription>(snapshot.part(revision.parts.at("model")).description).info;
    step.version = model.version;
    step.parent = model.parent;
    for (const LevelInfo& level : model.levels) step.topics.push_back(level.topics);
  }

  History history;
  std::vector<std::map<std::string, PartId>> roles;  // by step
  std::vector<std::size_t> standing;                 // the steps that are not undone
};

}  // namespace

History history(const std::filesystem::path& root) { return Timeline(root).history; }

UndoReport undo(const std::filesystem::path& root, std::optional<std::int64_t> step, const Context& context) {
  Change change(root, false);
  const Timeline timeline(root);
  const std::vector<HistoryStep>& steps = timeline.history.steps;
  if (!step && timeline.standing.size() < 2) throw Error("there is nothing to undo: only the first import is left");
  if (step && (*step < 1 || *step > std::ssize(steps)))
    throw UsageError(fmt::format("there is no step {}; `history` lists 1 to {}", *step, steps.size()));
  const std::size_t target = step ? static_cast<std::size_t>(*step - 1) : timeline.standing.end()[-2];
  change.roles() = timeline.roles[target];
  change.commit(step ? "restore" : "undo", context, step ? fmt::format("step {}", *step) : "");
  return {steps[timeline.standing.back()], steps[target]};
}

}  // namespace topicsmith
