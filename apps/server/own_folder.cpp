#include "own_folder.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/error.h"
#include "topicsmith/base/system/process.h"
#include "topicsmith/formats/workspace_files.h"

namespace topicsmith::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartialFolder = "partial";

}  // namespace

fs::path own_folder(const fs::path& root, std::string_view name) {
  fs::path folder = workbench_folder(root) / name;
  for (const fs::path& path : {folder.parent_path(), folder}) {
    if (std::error_code unseen; fs::is_symlink(path, unseen))
      throw Error(path.native() + " is a link, and the workbench writes only inside the workspace. Remove it");
  }
  return folder;
}

fs::path make_own_folder(const fs::path& root, std::string_view name) {
  fs::path folder = own_folder(root, name);
  fs::create_directories(root);
  for (const fs::path& path : {folder.parent_path(), folder}) {
    std::error_code has_no_modes;
    if (fs::create_directory(path)) fs::permissions(path, fs::perms::owner_all, has_no_modes);
  }
  return folder;
}

OwnFolderTidier::OwnFolderTidier(fs::path root) : root_(std::move(root)), is_new_(!fs::exists(root_)) {
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(own_folder(root_, kPartialFolder))) {
      if (!entry.is_regular_file() || File(entry.path(), File::Mode::kLock).try_lock()) fs::remove(entry.path());
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): there are none, or the workspace is read-only
  }
}

OwnFolderTidier::~OwnFolderTidier() {
  try {
    std::error_code is_not_empty;
    for (const fs::directory_entry& entry : fs::directory_iterator(own_folder(root_, ""), is_not_empty)) {
      if (entry.is_directory()) fs::remove(entry.path(), is_not_empty);
    }
    if (fs::is_directory(workbench_folder(root_))) fs::remove(workbench_folder(root_));
    if (is_new_) fs::remove(root_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): something is kept there
  }
}

PartialFile::PartialFile(const fs::path& root)
    : file_(make_own_folder(root, kPartialFolder) / fmt::format("{:016x}", secret_bits()), File::Mode::kCreate) {
  (void)file_.try_lock();  // tells a second server that it is not abandoned
  std::error_code has_no_modes;
  fs::permissions(file_.path(), fs::perms::owner_read | fs::perms::owner_write, has_no_modes);
}

PartialFile::~PartialFile() {
  std::error_code ignored;
  fs::remove(file_.path(), ignored);
}

}  // namespace topicsmith::server
