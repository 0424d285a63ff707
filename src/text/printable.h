#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

/// Replaces invalid UTF-8, control characters and direction overrides, so that text is safe to show on one line.
/// Runs of whitespace become one space.
std::string printable(std::string_view text);

/// Whether a terminal may act on the character instead of showing it.
bool is_control(std::int32_t character);

/// The character is negative for bytes that are not UTF-8.
void for_each_character(std::string_view text, FunctionRef<void(std::string_view bytes, std::int32_t character)> visit);

bool is_valid_utf8(std::string_view text);

}  // namespace topicsmith
