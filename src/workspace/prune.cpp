#include "topicsmith/workspace/prune.h"

namespace topicsmith {

PruneReport prune(const std::filesystem::path& root, const PruneSettings& settings, const Context& context) {
  if (settings.keep < 1) throw UsageError("--keep must be at least 1, which is the current step");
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

}  // namespace topicsmith
