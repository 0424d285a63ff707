#include "topicsmith/workspace/history.h"

#include <fmt/core.h>

#include "topicsmith/store/change.h"
#include "topicsmith/workspace/timeline.h"

namespace topicsmith {

History history(const std::filesystem::path& root) { return Timeline(root).history; }

UndoReport undo(const std::filesystem::path& root, std::optional<std::int64_t> step, const Context& context) {
  Change change(root, false);
  const Timeline timeline(root);
  const std::vector<HistoryStep>& steps = timeline.history.steps;
  if (!step && timeline.standing.size() < 2) throw Error("there is nothing to undo: only the first import is left");
  if (step && (*step < 1 || *step > std::ssize(steps)))
    throw UsageError(fmt::format("there is no step {}; `history` lists 1 to {}", *step, steps.size()));
  const std::size_t target = step ? static_cast<std::size_t>(*step - 1) : timeline.standing.end()[-2];
  if (steps[target].pruned) {
    throw Error(fmt::format("cannot go back to step {}, which was pruned. `history` shows the steps that are left",
                            steps[target].step));
  }
  change.roles() = timeline.roles[target];
  change.commit(step ? "restore" : "undo", context, step ? fmt::format("step {}", *step) : "");
  return {steps[timeline.standing.back()], steps[target]};
}

}  // namespace topicsmith
