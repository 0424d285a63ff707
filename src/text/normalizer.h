#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "topicsmith/text/language.h"
#include "topicsmith/text/lexicon.h"

namespace topicsmith {

struct Term {
  std::string key;      // the stem: what all spellings and forms of the word share
  std::string form;     // the word as written, in lower case
  std::string written;  // the same with its capitals; empty if it has none
};

/// Turns a word into a term: case folding, stop words and Snowball stems. One object serves one thread.
class Normalizer {
 public:
  /// A word is in the first of `languages`, which are names between commas, that has its script. Otherwise Latin words
  /// are English and Cyrillic ones Russian. "auto" names no language; "none" only folds case.
  explicit Normalizer(std::string_view languages, bool stop_words = true, std::shared_ptr<const Lexicon> lexicon = {},
                      int edition = kWordRules);
  Normalizer(Normalizer&&) noexcept;
  Normalizer& operator=(Normalizer&&) noexcept;
  ~Normalizer();

  /// Nothing for a stop word, a number, a single letter or an overlong string.
  std::optional<Term> normalize(std::string_view word);

  /// Of any word, also one that is no term.
  std::string plain_stem(std::string_view word);

  /// What a Lexicon needs to hold for these pairs of a form and its lemma, and these stop words.
  /// A lemma is a term as it stands, and a stop word stops every form of itself.
  std::vector<Lexicon::Entry> lexicon_entries(std::span<const std::pair<std::string, std::string>> lemmas,
                                              std::span<const std::string> stop_words);

 private:
  struct Rules;
  std::unique_ptr<Rules> rules_;
};

std::string unicode_lower(std::string_view text);
std::string unicode_upper(std::string_view text);

/// What the spellings of a tag share: NFKC with case folded.
std::string fold_case(std::string_view text);

}  // namespace topicsmith
