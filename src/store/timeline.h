#pragma once

#include "topicsmith/store/snapshot.h"

namespace topicsmith {

/// What one command left.
struct HistoryStep {
  std::int64_t step = 0;
  std::string command;
  std::string summary;
  std::int64_t time = 0;  // seconds since 1970
  std::uint64_t documents = 0;
  std::optional<std::int64_t> version;  // of the model
  std::optional<std::int64_t> parent;
  std::vector<int> topics;  // by level
  bool undone = false;
  bool current = false;
  bool pruned = false;  // some of its files are gone, so it cannot be made current again
};

struct History {
  std::vector<HistoryStep> steps;  // oldest first
};

std::uint64_t documents_at(const Snapshot& snapshot, const Revision& revision);

/// The revisions as a person sees them: an undo is no step of its own, and neither is a trial or a pruning.
/// Steps are counted from 0 here.
struct Timeline {
  explicit Timeline(const Snapshot& snapshot);

  /// Up to `count` different steps that the workspace has been at, from the current one back, but none that is pruned.
  [[nodiscard]] std::vector<std::size_t> last_visited(std::size_t count) const;

  History history;
  std::vector<Revision> revisions;    // by step
  std::vector<std::size_t> standing;  // the steps that are not undone
  std::vector<std::size_t> visits;    // the step that each command or undo left
};

}  // namespace topicsmith
