#pragma once

#include <vector>

#include "topicsmith/base/base64.h"
#include "topicsmith/workspace/calls/option_table.h"

// What the calls of the map's page share.
namespace topicsmith {

/// In Base64, which a page reads into a typed array far sooner than it would parse the numbers.
template <class T>
std::string packed_column(const std::vector<T>& values) {
  return encode_base64({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

inline constexpr std::uint16_t kNoCode = 0xFFFF;

inline void declare_numbering(OptionTable& add, std::string& numbering) {
  add("numbering", numbering, "As map_places gave it; the call is refused if the documents have changed since",
      {.required = true});
}

}  // namespace topicsmith
