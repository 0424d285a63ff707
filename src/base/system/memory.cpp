#include "topicsmith/base/system/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <new>
#include <string>

namespace topicsmith {

std::uint64_t control_group_limit(const std::filesystem::path& membership, const std::filesystem::path& mount) {
  std::uint64_t lowest = 0;
  std::ifstream groups(membership);
  // Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2.
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    if (!controllers.empty() && controllers != "memory") continue;
    for (auto path = std::filesystem::path(group).relative_path();; path = path.parent_path()) {
      std::uint64_t limit = 0;  // "max" is no number
      std::ifstream(mount / controllers / path / (controllers.empty() ? "memory.max" : "memory.limit_in_bytes")) >>
          limit;
      if (limit > 0 && (lowest == 0 || limit < lowest)) lowest = limit;
      if (path.empty()) break;
    }
  }
  return lowest;
}

std::uint64_t machine_memory() {
  const auto physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const std::uint64_t limit = control_group_limit("/proc/self/cgroup", "/sys/fs/cgroup");
  return limit > 0 ? std::min(physical, limit) : physical;
}

void release_mapped(const void* mapping, std::size_t bytes) {
  madvise(const_cast<void*>(mapping), bytes, MADV_DONTNEED);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

std::shared_ptr<void> reserve_zeros(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 1);  // mmap refuses an empty range
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, bytes, MADV_NOHUGEPAGE);
  return {memory, [bytes](void* mapping) { munmap(mapping, bytes); }};
}

void prefer_huge_pages(void* memory, std::size_t bytes) { madvise(memory, bytes, MADV_HUGEPAGE); }

}  // namespace topicsmith
