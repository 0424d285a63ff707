#pragma once

#include <cstdint>
#include <string_view>

#include "topicsmith/text/characters.h"

namespace topicsmith {

// What the two ways of dividing a text share: WordSplitter's, for a model, and that of text_words.h.

/// The end of the ASCII letters and digits and basic Cyrillic letters (U+0400 to U+047F) from `position`.
inline std::size_t skip_plain_letters(std::string_view text, std::size_t position) {
  while (position < text.size()) {
    if (is_ascii_alnum(text[position])) {
      ++position;
    } else if ((static_cast<unsigned char>(text[position]) & 0xFE) == 0xD0 && position + 1 < text.size()) {
      position += 2;
    } else {
      break;
    }
  }
  return position;
}

bool ends_in_lower_case(std::string_view text);

/// The length of the ++ or # that belongs to a one-letter name.
std::size_t sign_length(std::string_view word, std::string_view after);

/// If a hyphen and a line break follow the word, the bytes from its end to that of its other half.
std::size_t broken_half(std::string_view before, std::string_view word, std::string_view after);

}  // namespace topicsmith
