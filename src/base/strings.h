#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

inline constexpr std::string_view kWhitespace = " \t\r\n\v\f";

std::string_view trim(std::string_view text, std::string_view characters = kWhitespace);

/// Also trims the no-break and zero-width spaces that come with text pasted from the web.
std::string_view trim_spaces(std::string_view text);

/// The non-empty pieces between separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kWhitespace);

std::string join(std::span<const std::string> pieces, std::string_view separator = ", ");

std::string ascii_lower(std::string_view text);

/// A finite decimal number that fills the text, in any locale.
std::optional<double> parse_number(std::string_view text);

/// Digits that fill the text.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// Whether the word is among those of a list such as "csv tsv".
bool is_one_of(std::string_view word, std::string_view list);

/// Whether a byte of UTF-8 is not the first of its character.
inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }
std::size_t characters_in(std::string_view text);

/// The longest start of UTF-8 text that fits in `bytes` and splits no character.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);

/// Texts that start with a whole number go by its value, and before the others.
bool naturally_less(std::string_view a, std::string_view b);

/// A user's text in quotes, shortened to suit a message.
std::string quote(std::string_view text);

/// "1 document", "18,846 documents".
std::string count_of(double number, std::string_view noun);
std::string count_of(std::integral auto number, std::string_view noun) {
  return count_of(static_cast<double>(number), noun);
}

}  // namespace topicsmith
