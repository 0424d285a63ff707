#pragma once

#include <cstdint>
#include <filesystem>

namespace topicsmith {

/// The limits of a container, or of a cluster's job. Each is the lowest of the process's groups and their parents, and
/// 0 if there is none.
struct ControlGroups {
  std::filesystem::path membership = "/proc/self/cgroup";
  std::filesystem::path mount = "/sys/fs/cgroup";

  [[nodiscard]] std::uint64_t memory_bytes() const;
  /// The quota of processor time, rounded up to whole cores.
  [[nodiscard]] std::uint64_t cores() const;
};

}  // namespace topicsmith
