#include "topicsmith/base/system/control_groups.h"

#include <fstream>
#include <string>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {
namespace {

/// `limit_in` reads one group's folder, of version 1 or 2.
std::uint64_t lowest_limit(const ControlGroups& groups, const std::string& controller,
                           FunctionRef<std::int64_t(const std::filesystem::path&, bool is_version_1)> limit_in) {
  std::int64_t lowest = 0;
  std::ifstream lines(groups.membership);
  // Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2.
  for (std::string number, controllers, group;
       std::getline(lines, number, ':') && std::getline(lines, controllers, ':') && std::getline(lines, group);) {
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
    for (auto path = std::filesystem::path(group).relative_path();; path = path.parent_path()) {
      const std::int64_t limit = limit_in(groups.mount / controllers / path, !controllers.empty());
      if (limit > 0 && (lowest == 0 || limit < lowest)) lowest = limit;
      if (path.empty()) break;
    }
  }
  return static_cast<std::uint64_t>(lowest);
}

}  // namespace

std::uint64_t ControlGroups::memory_bytes() const {
  return lowest_limit(*this, "memory", [](const std::filesystem::path& folder, bool is_version_1) {
    std::int64_t bytes = 0;  // "max" is no number
    std::ifstream(folder / (is_version_1 ? "memory.limit_in_bytes" : "memory.max")) >> bytes;
    return bytes;
  });
}

std::uint64_t ControlGroups::cores() const {
  return lowest_limit(*this, "cpu", [](const std::filesystem::path& folder, bool is_version_1) {
    std::int64_t quota = 0;  // no limit is written as -1 or "max"
    std::int64_t period = 0;
    if (is_version_1) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    } else {
      std::ifstream(folder / "cpu.max") >> quota >> period;
    }
    return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
  });
}

}  // namespace topicsmith
