#pragma once

#include <filesystem>

#include "topicsmith/store/timeline.h"

namespace topicsmith {

History history(const std::filesystem::path& root);

struct UndoReport {
  HistoryStep left;
  HistoryStep current;
  std::vector<std::string> notes;
};

/// Takes back the last command that has not been taken back. Nothing is deleted: with `step`, the workspace becomes
/// what any step left that is not pruned, even an undone one, and that counts as a command. Assessments stay as they
/// are.
UndoReport undo(const std::filesystem::path& root, std::optional<std::int64_t> step = {}, const Context& context = {});

}  // namespace topicsmith
