#pragma once

#include <filesystem>

namespace topicsmith {

/// Gives a file the mode, owner and group of the one that it is to replace, if there is one. A group that cannot be
/// kept loses its rights. With `stays_writable`, the owner may write to it in any case.
void take_permissions(const std::filesystem::path& path, const std::filesystem::path& of, bool stays_writable);

}  // namespace topicsmith
