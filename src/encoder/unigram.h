#pragma once

#include <optional>

#include "topicsmith/encoder/tokenizer.h"

namespace topicsmith {

/// SentencePiece's table of what replaces which characters: the size of a double-array trie, the trie, and the
/// replacements, each ended by a zero byte.
class CharacterMap {
 public:
  CharacterMap() = default;
  /// Nothing if the bytes are no such table.
  static std::optional<CharacterMap> read(std::string_view bytes);

  /// The replacement of the shortest start of the text that has one.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view text) const;

 private:
  std::vector<std::uint32_t> units_;
  std::string replacements_;
};

/// SentencePiece's unigram model: a word, with ▁ before it, is cut into the pieces whose scores have the highest sum.
/// SentencePiece's own library takes ten times as long to load XLM-R's pieces, and normalises some texts otherwise.
class Unigram : public Subwords {
 public:
  Unigram(CharacterMap map, std::uint32_t unknown) : map_(std::move(map)), unknown_(unknown) {}

  /// It gets the next id.
  void add(std::string_view piece, double score);

  [[nodiscard]] NormalText normalize(std::string_view text) const override;
  void cut(std::string_view word, std::vector<ModelToken>& tokens) const override;

 private:
  CharacterMap map_;
  std::uint32_t unknown_;
  PieceTable pieces_;
  std::vector<double> scores_;
  double lowest_score_ = 0;
};

}  // namespace topicsmith
