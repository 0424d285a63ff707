#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "topicsmith/base/context.h"
#include "topicsmith/base/system/file.h"
#include "topicsmith/store/catalogue.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

/// Of a training run that was stopped. It is no part of the workspace's state.
inline std::filesystem::path checkpoint_folder(const std::filesystem::path& root) { return root / "checkpoint"; }

/// One command's writes to a workspace. It holds the only write lock. New files count only once they are committed:
/// until then a failure removes them, and after a kill the next Change does.
class Change {
 public:
  /// With `create`, `root` may also be a new or empty folder.
  Change(std::filesystem::path root, bool create);
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;
  ~Change();

  /// The workspace with this change's finished parts in it.
  [[nodiscard]] const Snapshot& state() const { return state_; }

  /// Makes an empty folder for a new part.
  Part begin_part(const std::string& kind);
  [[nodiscard]] std::filesystem::path folder(const Part& part) const { return part_folder(state_.root, part); }
  /// Once all its files are finished.
  void finish_part(Part part, std::string description);
  /// The parts that the new revision will hold, by role.
  std::map<std::string, PartId>& roles() { return state_.revision.parts; }

  void commit(const std::string& command, const Context& context, std::string summary = "");
  /// Commits that these parts, in ascending order, are given up, and only then deletes their files.
  void commit_pruning(std::vector<PartId> ids, const Context& context);
  /// A finished part whose one file holds this text.
  PartId add_text_part(const std::string& kind, std::string_view text, std::string description = "{}");

 private:
  void remove_unlisted() const;

  Snapshot state_;
  std::vector<std::filesystem::path> created_folders_;  // deepest first
  std::optional<File> lock_;
  std::optional<Catalogue> catalogue_;
  std::size_t committed_parts_ = 0;
  PartId last_part_ = 0;
};

}  // namespace topicsmith
