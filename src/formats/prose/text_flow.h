#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "topicsmith/base/error.h"

namespace topicsmith {

/// Gathers a document's text, with a blank line between paragraphs and one space for other whitespace.
class TextFlow {
 public:
  enum class Gap : std::uint8_t { kNone, kSpace, kLine, kParagraph };

  /// `place` is for the error past kMaxItemBytes.
  explicit TextFlow(SourceLine place) : place_(std::move(place)) {}

  /// A no-break space is a space, and soft hyphens are dropped.
  void add(std::string_view text);
  /// Before the next text. Two ends of a line make the end of a paragraph.
  void separate(Gap gap) { gap_ = gap == Gap::kLine && gap_ == gap ? Gap::kParagraph : std::max(gap, gap_); }
  /// The text of another flow, as paragraphs of its own.
  void add_paragraphs(std::string_view text);

  [[nodiscard]] std::size_t size() const { return text_.size(); }
  /// Leaves it empty.
  std::string take() { return std::exchange(text_, {}); }
  /// The same on one line, for a title.
  std::string take_line();

 private:
  void append(std::string_view text);

  SourceLine place_;
  std::string text_;
  Gap gap_ = Gap::kNone;
};

}  // namespace topicsmith
