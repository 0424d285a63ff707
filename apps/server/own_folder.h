#pragma once

#include <filesystem>
#include <string_view>

#include "topicsmith/base/system/file.h"

// The workbench's folder within a workspace, which only its owner may read; see docs/workspace-format.md.
namespace topicsmith::server {

/// One of its folders, which may not exist. Throws if a link would lead out of the workspace.
std::filesystem::path own_folder(const std::filesystem::path& root, std::string_view name);
/// The same, made if it is missing.
std::filesystem::path make_own_folder(const std::filesystem::path& root, std::string_view name);

/// First removes what a killed server was writing, and last the folders that are left empty.
class OwnFolderTidier {
 public:
  explicit OwnFolderTidier(std::filesystem::path root);
  OwnFolderTidier(const OwnFolderTidier&) = delete;
  OwnFolderTidier& operator=(const OwnFolderTidier&) = delete;
  ~OwnFolderTidier();

 private:
  std::filesystem::path root_;
  bool is_new_;
};

/// A private file that is being written. It is removed, unless it is moved to its place.
class PartialFile {
 public:
  explicit PartialFile(const std::filesystem::path& root);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile();

  [[nodiscard]] const File& file() const { return file_; }
  void move_to(const std::filesystem::path& path) const { std::filesystem::rename(file_.path(), path); }

 private:
  File file_;
};

}  // namespace topicsmith::server
