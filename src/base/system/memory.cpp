#include "topicsmith/base/system/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <new>

#include "topicsmith/base/system/control_groups.h"

namespace topicsmith {

std::uint64_t machine_memory() {
  const auto physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const std::uint64_t limit = ControlGroups().memory_bytes();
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
