#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

inline constexpr std::string_view kWhitespace = " \t\r\n\v\f";

std::string_view trim(std::string_view text, std::string_view characters = kWhitespace);

/// The non-empty pieces between separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kWhitespace);

std::string join(std::span<const std::string> pieces, std::string_view separator = ", ");

std::string ascii_lower(std::string_view text);

/// A finite decimal number that fills the text, in any locale.
std::optional<double> parse_number(std::string_view text);

/// The longest start of UTF-8 text that fits in `bytes` and splits no character.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);

/// A user's text in quotes, shortened to suit a message.
std::string quote(std::string_view text);

/// "1 document", "18,846 documents".
std::string count_of(double number, std::string_view noun);

}  // namespace topicsmith
