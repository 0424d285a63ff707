#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

// The bytes and characters of UTF-8, in any locale.

inline bool is_ascii_letter(char c) { return static_cast<unsigned char>((c | 0x20) - 'a') < 26; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_ascii_alnum(char c) { return is_ascii_letter(c) || is_digit(c); }
inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool is_all_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return is_ascii(c); });
}

/// The character at a place, which then moves past it. Negative at the end, and for bytes that are not UTF-8.
std::int32_t take_character(std::string_view text, std::size_t& position);

/// As take_character gives them.
void for_each_character(std::string_view text, FunctionRef<void(std::string_view bytes, std::int32_t character)> visit);

bool is_valid_utf8(std::string_view text);

/// With U+FFFD for the bytes that are not UTF-8.
std::string as_valid_utf8(std::string text);

/// In Unicode's form NFC.
std::string composed(std::string_view text);

}  // namespace topicsmith
