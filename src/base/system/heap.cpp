#include "topicsmith/base/system/heap.h"

#include <malloc.h>

#include <cstdlib>

#include "topicsmith/base/system/memory.h"

namespace topicsmith {

void prefer_huge_heap() {
#ifdef __GLIBC__
  // These are the limits that glibc works its way up to by itself.
  constexpr int kLargestOnHeap = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestOnHeap);      // NOLINT(concurrency-mt-unsafe)
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestOnHeap);  // NOLINT(concurrency-mt-unsafe)
  // The advice stays with the memory once it is freed.
  constexpr std::size_t kHugePage = 2 << 20;
  constexpr std::size_t kBytes = kLargestOnHeap - 2 * kHugePage;
  void* room = std::aligned_alloc(kHugePage, kBytes);
  if (room != nullptr) prefer_huge_pages(room, kBytes);
  std::free(room);
#endif
}

void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace topicsmith
