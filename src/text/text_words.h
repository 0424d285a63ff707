#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

// A text as it is written, for finding things in it. Unlike a model's terms, these words know no language and leave
// nothing out. Stored indexes count them, so the rules cannot change without a new index.

/// Visits each run of letters and digits, each emoji, and each character of a script that has no spaces. All signs
/// divide words, but for those of 3.14, 1,000, U.S, C++ and C#, and a hyphen that breaks a word at the end of a line.
void for_each_text_word(std::string_view text, FunctionRef<void(std::string_view)> on_word);
std::vector<std::string_view> text_words(std::string_view text);

/// Ends the key of a short word in capitals, so that WHO is told from who and still sorts right after it.
inline constexpr char kAcronymMark = '\1';

/// What a word's spellings share: case is folded, the signs within go, and a very long one is cut.
std::string text_key(std::string_view written_word);
std::string without_accents(std::string_view key);
std::string_view without_acronym_mark(std::string_view key);

enum class WordShape : std::uint8_t {
  kLetters,
  kLetter,
  kClitic,    // the 's of Japan's, which is not the letter S
  kUnspaced,  // a character of Chinese, Japanese, Korean, Thai and the like
  kWithDigits,
  kEmoji,
};
WordShape shape_of(std::string_view word);

}  // namespace topicsmith
