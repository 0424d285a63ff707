#include "topicsmith/base/hash.h"

#include <xxhash.h>

// Where the library has them, this header puts the widest vectors of the processor behind the same names.
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace topicsmith {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace topicsmith
