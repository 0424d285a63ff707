#pragma once

#include <filesystem>

namespace topicsmith {

/// Throws if writing to the path would replace or add to what any workspace keeps for itself, whatever links lead
/// there. Other names in a workspace's folder are the user's.
void refuse_workspace_file(const std::filesystem::path& path);

}  // namespace topicsmith
