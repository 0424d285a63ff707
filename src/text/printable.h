#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "topicsmith/text/characters.h"

namespace topicsmith {

/// Replaces invalid UTF-8, control characters and direction overrides, so that text is safe to show on one line.
/// Runs of whitespace become one space.
std::string printable(std::string_view text);

/// Whether a terminal may act on the character instead of showing it.
bool is_control(std::int32_t character);

}  // namespace topicsmith
