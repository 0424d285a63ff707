#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

struct EnglishVariant {
  std::string word;
  std::size_t root = 0;  // its first bytes, up to the end of what differs, which its other forms have too
};

/// How a word in lower case would be spelled in America if it is British, and the reverse. These are guesses by rule,
/// so most are no words: major gives majour. A corpus says which are.
std::vector<EnglishVariant> english_variants(std::string_view word);

}  // namespace topicsmith
