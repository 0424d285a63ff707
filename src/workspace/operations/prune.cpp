#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

PruneReport prune(const std::filesystem::path& root, const PruneSettings& settings, const Context& context) {
  if (settings.keep < 1) throw UsageError("‹keep› must be at least 1, which is the current step");
  if (settings.dry_run) {
    PruneReport report = PruningPlan(Snapshot::read(root), settings.keep).report;
    report.dry_run = true;
    return report;
  }
  Change change(root, false);
  const PruningPlan plan(change.state(), settings.keep);
  plan.carry_out(change, context);
  return plan.report;
}

struct PruneOperation {
  PruneSettings settings;

  void declare(OptionTable& add) {
    add("keep", settings.keep, "Keep the last N steps of the history, the current one among them", {.least = 1});
    add("dry_run", settings.dry_run, "Show what would go, and delete nothing");
  }

  [[nodiscard]] PruneReport run(const Call& call) const { return prune(call.root, settings, call.context); }
};

Operation prune_operation() {
  return operation<PruneOperation>("Delete old steps and model versions, to free the disk",
                                   "topicsmith prune news --keep 3 --dry-run\n"
                                   "topicsmith prune news --keep 3");
}

}  // namespace topicsmith
