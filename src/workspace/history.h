#pragma once

#include <filesystem>

#include "topicsmith/workspace/reports.h"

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

History history(const std::filesystem::path& root);

struct UndoReport {
  HistoryStep left;
  HistoryStep current;
};

/// Takes back the last command that has not been taken back. Nothing is deleted: with `step`, the workspace becomes
/// what any step left that is not pruned, even an undone one, and that counts as a command.
UndoReport undo(const std::filesystem::path& root, std::optional<std::int64_t> step = {}, const Context& context = {});

}  // namespace topicsmith
