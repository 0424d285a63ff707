#include <fmt/core.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {
namespace {

/// How many of the standing steps a plain undo takes back: one, and the assessments that format 1 listed after it.
std::size_t steps_to_undo(const Timeline& timeline) {
  const auto step = [&](std::size_t back) -> const HistoryStep& {
    return timeline.history.steps[timeline.standing[timeline.standing.size() - back]];
  };
  std::size_t count = 1;
  while (step(count).command == "assess") ++count;
  if (step(count).command == "erase") {
    throw Error(
        "an erasure cannot be undone. `history` shows the earlier steps that ‹to› can go to, without those documents");
  }
  if (count == timeline.standing.size()) throw Error("there is nothing to undo: only the first import is left");
  return count;
}

/// People go to a step for its model, and may not think of what they have done since.
std::vector<std::string> note_what_else_went_back(const Snapshot& before, const Snapshot& after,
                                                  const HistoryStep& step) {
  const auto differs = [&](const PartKind& kind) { return before.find(kind) != after.find(kind); };
  std::vector<std::string> others;
  if (differs(kCorpusPart)) others.emplace_back("the documents");
  if (differs(kLedgerPart)) others.emplace_back("the marks and names");
  if (differs(kCorrectionsPart)) others.emplace_back("the corrections");
  if (differs(kBankPart)) others.emplace_back("the bank");
  if (others.empty() || !step.version || !differs(kModelPart)) return {};
  return {
      fmt::format("with the model, these are as at that step: {}. To change the model alone, `undo` this and `use {}`",
                  join(others), *step.version)};
}

/// An erasure leaves earlier steps without their indexes.
void index_if_lacking(Change& change, const Context& context) {
  const Snapshot& snapshot = change.state();
  const Part* model = snapshot.find(kModelPart);
  if (model == nullptr || snapshot.find(kTopicIndexPart) != nullptr) return;
  const StoredCorpus corpus = StoredCorpus::load(snapshot);
  update_word_index(change, corpus, context);
  update_topic_index(change, corpus, load_model_as_stored(snapshot, *model), context);
}

}  // namespace

UndoReport undo(const std::filesystem::path& root, std::optional<std::int64_t> step, const Context& context) {
  Change change(root, false);
  const Snapshot before = change.state();
  const Timeline timeline(before);
  const std::vector<HistoryStep>& steps = timeline.history.steps;
  if (step && (*step < 1 || *step > std::ssize(steps)))
    throw UsageError(fmt::format("there is no step {}; `history` lists 1 to {}", *step, steps.size()));
  const std::size_t count = step ? 1 : steps_to_undo(timeline);
  const std::size_t left = timeline.standing.size() - count;
  const std::size_t target = step ? static_cast<std::size_t>(*step - 1) : timeline.standing[left - 1];
  if (steps[target].pruned) {
    throw Error(fmt::format("cannot go back to step {}, which was pruned. `history` shows the steps that are left",
                            steps[target].step));
  }
  for (std::size_t passed = 1; passed < count; ++passed) change.commit("undo", context);  // which changes nothing
  change.return_to(timeline.revisions[target]);
  keep_assessment(change, before);
  index_if_lacking(change, context);
  change.commit(step ? "restore" : "undo", context, step ? fmt::format("step {}", *step) : "");
  UndoReport report{steps[timeline.standing[left]], steps[target]};
  if (step) report.notes = note_what_else_went_back(before, change.state(), steps[target]);
  return report;
}

struct UndoOperation {
  std::optional<std::int64_t> step;

  void declare(OptionTable& add) {
    add("to", step, "Go to all that this step left, even if it was undone; `use` takes a model alone");
  }

  [[nodiscard]] UndoReport run(const Call& call) const { return undo(call.root, step, call.context); }
};

Operation undo_operation() { return operation<UndoOperation>("Take back the last command", "topicsmith undo news"); }

}  // namespace topicsmith
