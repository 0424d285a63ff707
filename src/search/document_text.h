#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// A place in a document's text as its users count: by code points, as Python does, and by UTF-16 units, as JavaScript.
struct TextOffset {
  std::size_t characters = 0;
  std::size_t utf16 = 0;
};

/// A document's text without its title. Bytes count from the start of the title, as spans do; offsets from the text's.
class DocumentText {
 public:
  explicit DocumentText(const Document& document);

  [[nodiscard]] Range bytes() const { return {begin_, all_.size()}; }
  [[nodiscard]] std::string_view slice(Range bytes) const {
    return std::string_view(all_).substr(bytes.begin, bytes.size());
  }
  [[nodiscard]] TextOffset offset_of(std::size_t byte) const;
  /// The end of the text if it has fewer.
  [[nodiscard]] std::size_t byte_of(std::size_t characters) const;
  /// The start of the character that holds this byte.
  [[nodiscard]] std::size_t whole(std::size_t byte) const;

  /// Nothing unless it is a PDF.
  [[nodiscard]] std::optional<std::uint64_t> page_of(std::size_t byte) const;
  /// Nothing if it has no such page.
  [[nodiscard]] std::optional<Range> bytes_of_page(std::uint64_t page) const;

 private:
  std::string all_;
  std::string fields_;
  std::size_t begin_;
};

}  // namespace topicsmith
