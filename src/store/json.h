#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace topicsmith {

using Json = nlohmann::ordered_json;

// Defined for the stored descriptions in one file, because the JSON library is slow to compile.

/// It reads back as the same value.
template <class T>
std::string exact_json(const T& value);

template <class T>
T parse_json(std::string_view text);

}  // namespace topicsmith
