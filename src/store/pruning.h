#pragma once

#include <set>

#include "topicsmith/store/change.h"

namespace topicsmith {

/// What was removed, or in a dry run would be.
struct PruneReport {
  bool dry_run = false;
  std::vector<std::int64_t> steps;     // of the history, which `undo` can no longer reach
  std::vector<std::int64_t> versions;  // of models
  std::uint64_t trials = 0;
  std::uint64_t bytes = 0;
};

/// What can go if only the `keep` steps that the workspace was last at must stay whole.
struct PruningPlan {
  PruningPlan(const Snapshot& snapshot, std::size_t keep);

  /// The change must have the snapshot that was planned for.
  void carry_out(Change& change, const Context& context) const;

  std::set<PartId> needed;
  std::vector<PartId> unneeded;  // and not yet pruned, in ascending order
  PruneReport report;
};

/// Those parts, and all whose files they need.
std::set<PartId> with_references(const Snapshot& snapshot, std::vector<PartId> ids);

/// Has the change give up the files of these parts, in ascending order, and cuts the rows of all that are pruned down
/// to what is still read.
void give_up(Change& change, std::span<const PartId> ids);

}  // namespace topicsmith
