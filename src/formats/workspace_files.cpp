#include "topicsmith/formats/workspace_files.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "topicsmith/base/checked_footer.h"
#include "topicsmith/base/error.h"
#include "topicsmith/base/workspace_names.h"

namespace topicsmith {
namespace {

bool has_workspace_name(const std::filesystem::path& path) {
  std::error_code ignored;
  for (std::filesystem::path inner = path; inner.has_relative_path(); inner = inner.parent_path()) {
    if (is_workspace_name(inner.filename().native()) &&
        std::filesystem::exists(inner.parent_path() / kCatalogueFile, ignored)) {
      return true;
    }
  }
  return false;
}

/// A hard link's name tells nothing.
bool has_workspace_content(const std::filesystem::path& path) {
  constexpr std::size_t kApplicationIdAt = 68;  // in SQLite's header
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::array<char, kApplicationIdAt + 4> bytes{};
  std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
  const std::string_view start(bytes.data(), bytes.size());
  return (start.starts_with("SQLite format 3") && start.ends_with("TPSH")) || checksum_in_footer(path).has_value();
}

}  // namespace

std::filesystem::path workbench_folder(const std::filesystem::path& root) { return root / kWorkbenchFolder; }

std::filesystem::path writer_lock_file(const std::filesystem::path& root) { return root / kWriterLockFile; }

std::filesystem::path path_for_ids(const std::filesystem::path& path) {
  const std::string normal = path.lexically_normal();
  const std::string uploads = workbench_folder("") / kUploadsFolder / "";
  const std::size_t at = normal.find(uploads);
  return at == std::string::npos ? normal : normal.substr(at + uploads.size());
}

bool is_free_for_workspace(const std::filesystem::path& root) {
  if (!std::filesystem::is_directory(root)) return !std::filesystem::exists(root);
  return std::ranges::all_of(std::filesystem::directory_iterator(root), [&](const auto& entry) {
    const std::string name = entry.path().filename();
    return name == kWorkbenchFolder || name == kWriterLockFile || name == kCatalogueJournalFile;
  });
}

void refuse_workspace_file(const std::filesystem::path& path) {
  std::error_code ignored;  // a path that cannot be followed cannot be written either
  const std::filesystem::path written = std::filesystem::absolute(path, ignored).lexically_normal();
  // The second time follows the links that come after a folder yet to be made, as in new/../link.
  const std::filesystem::path followed = std::filesystem::weakly_canonical(
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored), ignored);
  if (has_workspace_name(written) || has_workspace_name(followed) || has_workspace_content(followed))
    throw Error(path.native() + " is among a workspace's own files, which no output may touch. Name another place");
}

}  // namespace topicsmith
