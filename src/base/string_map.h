#pragma once

#include <tsl/robin_map.h>

#include <functional>
#include <string>
#include <string_view>

#include "topicsmith/base/hash.h"

namespace topicsmith {

struct StringHash {
  std::size_t operator()(std::string_view text) const { return hash_bytes(text); }
};

/// Looked up by string_view without a copy.
template <class Value>
using StringMap = tsl::robin_map<std::string, Value, StringHash, std::equal_to<>,
                                 std::allocator<std::pair<std::string, Value>>, /*StoreHash=*/true>;

}  // namespace topicsmith
