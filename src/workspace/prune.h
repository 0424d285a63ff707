#pragma once

#include <filesystem>

#include "topicsmith/workspace/reports.h"

namespace topicsmith {

struct PruneSettings {
  std::size_t keep = 10;  // the steps that the workspace was last at, the current one among them
  bool dry_run = false;
};

/// What was removed, or in a dry run would be.
struct PruneReport {
  bool dry_run = false;
  std::vector<std::int64_t> steps;     // of the history, which `undo` can no longer reach
  std::vector<std::int64_t> versions;  // of models
  std::uint64_t trials = 0;
  std::uint64_t bytes = 0;
};

/// Deletes the files that no kept step needs, the trials older than all of those steps, and a training's checkpoint.
/// It deletes nothing if a file that would stay is damaged, since an older step may then be the only whole one.
PruneReport prune(const std::filesystem::path& root, const PruneSettings& settings = {}, const Context& context = {});

}  // namespace topicsmith
