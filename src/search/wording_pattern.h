#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/segment.h"

namespace topicsmith {

/// A word to look for in the text as it is written; see text/text_words.h.
struct WordPattern {
  enum class Match : std::uint8_t { kWord, kAcronym, kPrefix };

  /// In any letter case, unless it is to match as an acronym.
  static WordPattern of(std::string_view word, Match match = Match::kWord);

  std::string key;
  Match match = Match::kWord;

  [[nodiscard]] bool fits(std::string_view word_key) const;
  bool operator==(const WordPattern&) const = default;
};

/// Words in a row, with any signs between them.
using WordingPattern = std::vector<WordPattern>;

/// Of what a person typed. A word with a * after it is a prefix.
WordingPattern wording_pattern(std::string_view text);

/// Finds patterns in one text by reading it.
class WordingScan {
 public:
  WordingScan(std::string_view text, std::size_t title_bytes);

  /// No match runs from the title into the body.
  [[nodiscard]] std::vector<Span> find(const WordingPattern& pattern) const;

 private:
  std::vector<Span> spans_;
  std::vector<std::string> keys_;
  std::size_t title_words_ = 0;
};

}  // namespace topicsmith
