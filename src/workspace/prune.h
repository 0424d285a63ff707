#pragma once

#include <filesystem>

#include "topicsmith/store/pruning.h"

namespace topicsmith {

struct PruneSettings {
  std::size_t keep = 10;  // the steps that the workspace was last at, the current one among them
  bool dry_run = false;
};

/// Deletes the files that no kept step needs, the trials older than all of those steps, and a training's checkpoint.
/// It deletes nothing if a file that would stay is damaged, since an older step may then be the only whole one.
PruneReport prune(const std::filesystem::path& root, const PruneSettings& settings = {}, const Context& context = {});

}  // namespace topicsmith
