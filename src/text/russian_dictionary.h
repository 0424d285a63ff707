#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Hunspell's Russian words and endings, embedded. Its own library needs the files on disk, and 80 ms to load and free
// them. All words here are in lower case, with е for ё. Many threads may call these.
namespace topicsmith {

/// The dictionary's words of which this is a form: сталь and стать for стали. The word itself comes first, if it is
/// one.
std::vector<std::string_view> russian_lemmas(std::string_view word);

/// Snowball's stem of the word, or of its dictionary form where those differ: рынка and Киева then meet рынок and Киев.
std::string russian_stem(std::string_view word);

inline bool is_cyrillic(std::string_view word) {
  return !word.empty() && (static_cast<unsigned char>(word[0]) & 0xFE) == 0xD0;
}

struct RussianFiles {
  std::string_view words;                // lines of WORD/FLAGS, after an empty one
  std::span<const std::uint32_t> slots;  // an open table by FNV-1a: the hash's top 10 bits, and where the line starts
  std::string_view endings;              // lines of FLAG STRIP ADD LETTERS, with 0 for nothing
};

/// Defined by a file that the build generates.
RussianFiles embedded_russian_files();

}  // namespace topicsmith
