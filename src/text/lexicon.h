#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/column.h"

namespace topicsmith {

/// The user's stop words and lemmas: sorted entries in a mapped file, so a table of millions opens at once.
class Lexicon {
 public:
  enum class Kind : char {
    kForm = 'f',         // a folded spelling → its lemma
    kStem = 's',         // the stem of a lemma → that lemma, for forms that the table lacks
    kStop = 'x',         // a token's key → nothing
    kStopForm = 'y',     // a folded spelling → nothing; for languages that are found after the list was stemmed
    kStopPhrase = 'p',   // the stems of its words, each with a space after it → nothing
    kPhraseStart = 'q',  // likewise, of a start of such a phrase
  };
  struct Entry {
    Kind kind;
    std::string key;
    std::string value;
  };

  explicit Lexicon(const std::filesystem::path& folder) : entries_(folder / "entries") {}
  /// Of entries with one key, the first counts.
  static void write(const std::filesystem::path& folder, std::vector<Entry> entries);

  [[nodiscard]] std::optional<std::string_view> find(Kind kind, std::string_view key) const;

 private:
  ListColumn<char> entries_;  // the kind, the key, a zero byte and the value
};

}  // namespace topicsmith
