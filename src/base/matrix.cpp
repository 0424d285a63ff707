#include "topicsmith/base/matrix.h"

#include <cstring>
#include <new>

#include "topicsmith/base/system/memory.h"

namespace topicsmith {

std::unique_ptr<void, FreeMemory> allocate_zeros(std::size_t bytes) {
  // Rows of a large matrix are read in random order, which small pages would turn into TLB misses.
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= kHugePage ? kHugePage : 64;
  const std::size_t rounded = (bytes / alignment + 1) * alignment;
  std::unique_ptr<void, FreeMemory> memory(std::aligned_alloc(alignment, rounded));
  if (!memory) throw std::bad_alloc();
  if (alignment == kHugePage) prefer_huge_pages(memory.get(), rounded);
  std::memset(memory.get(), 0, rounded);
  return memory;
}

}  // namespace topicsmith
