#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct sb_stemmer;

namespace topicsmith {

/// Snowball's. One object serves one thread.
class Stemmer {
 public:
  /// For a language that Snowball lacks, a word is its own stem.
  explicit Stemmer(const std::string& language);

  /// It lasts until the next call, or as long as the word does.
  std::string_view stem(std::string_view word);

 private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
};

/// Tells releases of Snowball apart, which has no call for its version: a hash of what each of its languages makes of
/// some words. From the second edition of the word rules, it stands for the Russian dictionary too.
std::uint64_t stemmer_mark(int edition);

/// That of Snowball 2.2, in the first edition.
inline constexpr std::uint64_t kFirstStemmerMark = 12912690724957;

}  // namespace topicsmith
