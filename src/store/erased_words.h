#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_set>

#include "topicsmith/base/context.h"
#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// Tells the words that only erased documents had, in their texts, ids or fields. Words are those of text_words.h, so
/// no language is needed; in a script with no spaces they are characters and pairs of them.
class ErasedWords {
 public:
  void add_erased(const Corpus& documents);
  void add_erased(std::string_view text);
  void add_kept(const Corpus& documents, const Context& context);
  void add_kept(const Vocabulary& vocabulary);
  /// Of a token that a model loses. Its documents may have been pruned, so that nothing else tells of them.
  void add_lost(std::string_view text);
  /// For ids that no stored document has: from now on the lost words stand for theirs.
  void take_lost_for_erased() { lost_are_erased_ = true; }

  [[nodiscard]] bool has_erased(std::string_view text) const;
  /// Also counts the lost words and those that start with one, as a word does with its stem.
  [[nodiscard]] bool has_lost(std::string_view text) const;
  /// Whether the documents that stay have every word of it.
  [[nodiscard]] bool is_kept(std::string_view text) const;

  /// What a person wrote, with … for each erased word. The shortest words and numbers stay: they tell of no one.
  [[nodiscard]] std::string blanked(std::string_view text) const;
  /// A name that the machine made of terms, without the words that has_lost() finds.
  [[nodiscard]] std::string shortened(std::string_view name) const;

  std::set<std::string, std::less<>> ids;  // of the erased documents, but for those that a live one has

 private:
  [[nodiscard]] bool is_erased_word(const std::string& key) const;
  [[nodiscard]] bool is_lost_word(const std::string& key) const;

  std::unordered_set<std::uint64_t> erased_;  // hashes, as are the others
  std::unordered_set<std::uint64_t> kept_;
  std::unordered_set<std::uint64_t> lost_;
  bool lost_are_erased_ = false;
};

}  // namespace topicsmith
