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

/// Has the change give up the files of these parts, in ascending order. Of all that is pruned, only what is still read
/// stays in the catalogue. `revisions` are the change's.
void give_up(Change& change, std::span<const PartId> ids, std::vector<Revision> revisions);

/// The parts of tokens and of Φ that no model refers to any more.
std::vector<PartId> parts_of_no_model(const Snapshot& snapshot);

}  // namespace topicsmith
