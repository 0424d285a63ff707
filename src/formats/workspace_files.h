#pragma once

#include <filesystem>
#include <string_view>

namespace topicsmith {

/// The workbench's drafts, results and uploads. They are no part of the workspace's state.
std::filesystem::path workbench_folder(const std::filesystem::path& root);
/// It is there while a command changes the workspace, or if one was killed.
std::filesystem::path writer_lock_file(const std::filesystem::path& root);

inline constexpr std::string_view kUploadsFolder = "uploads";  // within that

/// A file's path as it goes into ids and fields. An upload's is the one that it was sent under.
std::filesystem::path path_for_ids(const std::filesystem::path& path);

/// Whether there is nothing at the path, or a folder with nothing but the workbench's files and what a failed first
/// import leaves.
bool is_free_for_workspace(const std::filesystem::path& root);

/// Throws if writing to the path would replace or add to what any workspace keeps for itself, whatever links lead
/// there. Other names in a workspace's folder are the user's.
void refuse_workspace_file(const std::filesystem::path& path);

}  // namespace topicsmith
