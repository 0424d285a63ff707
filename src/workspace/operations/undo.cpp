#include <fmt/core.h>

#include "topicsmith/store/change.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

UndoReport undo(const std::filesystem::path& root, std::optional<std::int64_t> step, const Context& context) {
  Change change(root, false);
  const Timeline timeline(change.state());
  const std::vector<HistoryStep>& steps = timeline.history.steps;
  if (!step && timeline.standing.size() < 2) throw Error("there is nothing to undo: only the first import is left");
  if (step && (*step < 1 || *step > std::ssize(steps)))
    throw UsageError(fmt::format("there is no step {}; `history` lists 1 to {}", *step, steps.size()));
  const std::size_t target = step ? static_cast<std::size_t>(*step - 1) : timeline.standing.end()[-2];
  if (steps[target].pruned) {
    throw Error(fmt::format("cannot go back to step {}, which was pruned. `history` shows the steps that are left",
                            steps[target].step));
  }
  change.return_to(timeline.revisions[target]);
  change.commit(step ? "restore" : "undo", context, step ? fmt::format("step {}", *step) : "");
  return {steps[timeline.standing.back()], steps[target]};
}

struct UndoOperation {
  std::optional<std::int64_t> step;

  void declare(OptionTable& add) { add("to", step, "Go to what this step of the history left, even if it was undone"); }

  [[nodiscard]] UndoReport run(const Call& call) const { return undo(call.root, step, call.context); }
};

Operation undo_operation() { return operation<UndoOperation>("Take back the last command", "topicsmith undo news"); }

}  // namespace topicsmith
