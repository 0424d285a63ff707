#pragma once

#include "topicsmith/encoder/tokenizer.h"

namespace topicsmith {

/// BERT's own pieces: each is the longest that fits, and a word that cannot be covered is one unknown token.
class WordPiece : public Subwords {
 public:
  struct Rules {
    bool clean = true;             // drop control characters
    bool split_ideographs = true;  // each is a word
    bool strip_accents = true;
    bool lowercase = true;
    std::size_t longest_word = 100;  // in characters
    std::string continuation = "##";
  };

  WordPiece(Rules rules, std::uint32_t unknown) : rules_(std::move(rules)), unknown_(unknown) {}

  void add(std::string_view piece, std::uint32_t id);

  [[nodiscard]] NormalText normalize(std::string_view text) const override;
  void cut(std::string_view word, std::vector<ModelToken>& tokens) const override;

 private:
  void append_folded(char32_t character, std::size_t origin, NormalText& normal) const;
  void cover(std::string_view text, std::size_t begin, std::size_t characters, std::vector<ModelToken>& tokens) const;

  Rules rules_;
  std::uint32_t unknown_;
  PieceTable first_pieces_;
  PieceTable later_pieces_;  // without their mark
};

}  // namespace topicsmith
