#pragma once

#include "topicsmith/store/snapshot.h"
#include "topicsmith/workspace/history.h"

namespace topicsmith {

/// The revisions as a person sees them: an undo is no step of its own, and neither is a trial or a pruning.
/// Steps are counted from 0 here.
struct Timeline {
  explicit Timeline(const std::filesystem::path& root);

  /// Up to `count` different steps that the workspace has been at, from the current one back, but none that is pruned.
  [[nodiscard]] std::vector<std::size_t> last_visited(std::size_t count) const;

  Snapshot snapshot;
  History history;
  std::vector<std::map<std::string, PartId>> roles;  // by step
  std::vector<std::size_t> standing;                 // the steps that are not undone
  std::vector<std::size_t> visits;                   // the step that each command or undo left
};

}  // namespace topicsmith
