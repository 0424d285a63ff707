#pragma once

#include <memory>
#include <string_view>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/text/language.h"

namespace topicsmith {

/// Finds the words of UTF-8 text by Unicode's rules, which also divide Chinese, Japanese and Thai.
/// Beyond those rules: ASCII signs other than ' and . always divide words, web addresses and HTML are skipped,
/// and C++ and C# keep their signs. From the second edition, a word that a hyphen breaks at the end of a line is one, a
/// dot before a capital divides, and a terminal's colour codes are skipped. One object serves one thread.
class WordSplitter {
 public:
  /// Without the fast path, ICU also sees the runs of plain Latin and Cyrillic letters. The words are the same.
  explicit WordSplitter(bool fast_path = true, int edition = kWordRules);
  WordSplitter(WordSplitter&&) noexcept;
  WordSplitter& operator=(WordSplitter&&) noexcept;
  ~WordSplitter();

  /// Each word is a view into `text`. Numbers count as words.
  void split(std::string_view text, FunctionRef<void(std::string_view)> on_word);

 private:
  struct Icu;
  std::unique_ptr<Icu> icu_;
  bool fast_path_;
  bool mends_;
};

}  // namespace topicsmith
