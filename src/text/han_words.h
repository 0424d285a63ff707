#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "topicsmith/base/string_table.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {

/// The Chinese words of a corpus that ICU's dictionary lacks. It cuts names and new terms into single characters, which
/// mean nothing alone: 马, 布, 里 for 马布里.
class HanWords {
 public:
  explicit HanWords(std::vector<std::string> words);

  /// Joins neighbouring pieces, one of them a single character, that occur together far more often than by chance.
  static HanWords learn(std::span<const std::string_view> texts);

  /// As the splitter does, but that the longest run of pieces which is one of these words comes as one.
  void split(WordSplitter& splitter, std::string_view text, FunctionRef<void(std::string_view)> on_word) const;

  void save(const std::filesystem::path& folder) const;
  /// Null if none were saved there.
  static std::shared_ptr<const HanWords> load(const std::filesystem::path& folder);

 private:
  /// Of one text, in its order.
  void join_pieces(std::span<const std::string_view> pieces, FunctionRef<void(std::string_view)> on_word) const;

  std::vector<std::string> words_;
  StringTable table_;
};

/// Whether it starts with a common Chinese character.
inline bool is_han(std::string_view word) {
  return word.size() >= 3 && static_cast<unsigned char>(word[0]) >= 0xE4 && static_cast<unsigned char>(word[0]) <= 0xE9;
}

}  // namespace topicsmith
