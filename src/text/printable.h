#pragma once

#include <string>
#include <string_view>

namespace topicsmith {

/// Replaces invalid UTF-8, control characters and direction overrides, so that text is safe to show on one line.
/// Runs of whitespace become one space.
std::string printable(std::string_view text);

bool is_valid_utf8(std::string_view text);

}  // namespace topicsmith
