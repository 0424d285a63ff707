#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/encoder/piece_table.h"

namespace topicsmith {

struct ModelToken {
  std::uint32_t id;
  std::uint32_t begin;  // in bytes of the text
};

/// A text as a model reads it: valid UTF-8, with spaces between its words.
struct NormalText {
  std::string bytes;
  std::vector<std::uint32_t> origins;  // for each byte, where its character was in the text

  void append(std::string_view more, std::size_t origin) {
    bytes += more;
    origins.resize(bytes.size(), static_cast<std::uint32_t>(origin));
  }
  void append(char32_t character, std::size_t origin);
};

/// One way of cutting text into a model's pieces.
class Subwords {
 public:
  virtual ~Subwords() = default;

  /// Bytes that are not UTF-8 count as U+FFFD.
  [[nodiscard]] virtual NormalText normalize(std::string_view text) const = 0;
  /// Appends the pieces of a normal word, which is not empty. They begin within the word.
  virtual void cut(std::string_view word, std::vector<ModelToken>& tokens) const = 0;
};

/// Gives the tokens that Hugging Face's `tokenizers` does.
struct ModelTokenizer {
  std::unique_ptr<const Subwords> subwords;
  PieceTable special;         // such as [SEP], found anywhere in the text as it is
  PieceTable added;           // found anywhere in the normal text
  std::uint32_t opening = 0;  // the two that frame a text for the model
  std::uint32_t closing = 0;

  /// Without the frame.
  [[nodiscard]] std::vector<ModelToken> tokenize(std::string_view text) const;
};

}  // namespace topicsmith
