#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace topicsmith::server {

struct WorkspaceState {
  std::string stamp;  // differs after any change
  bool has_model = false;
  std::uint64_t documents = 0;
  std::int64_t erased_at = 0;  // the revision of the last erasure
};

/// Also of a folder that is not a workspace yet.
WorkspaceState state_of(const std::filesystem::path& root);

}  // namespace topicsmith::server
