#include "topicsmith/formats/prose/text_flow.h"

#include <array>

#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/unreadable.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {

void TextFlow::add(std::string_view text) {
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text[at] == '\xC2' ? text.substr(at, 2) : "";
    if (static_cast<unsigned char>(text[at]) > ' ' && pair != "\u00A0" && pair != "\u00AD") continue;
    append(text.substr(begin, at - begin));
    if (pair != "\u00AD") separate(Gap::kSpace);
    begin = at + (pair.empty() ? 1 : 2);
  }
  append(text.substr(begin));
}

void TextFlow::add_paragraphs(std::string_view text) {
  separate(Gap::kParagraph);
  append(text);
  separate(Gap::kParagraph);
}

std::string TextFlow::take_line() { return printable(take()); }

void TextFlow::append(std::string_view text) {
  constexpr std::array<std::string_view, 4> kGaps{"", " ", "\n", "\n\n"};
  if (text.empty()) return;
  if (text_.size() + text.size() > kMaxItemBytes) {
    throw UnreadableFile(place_, "too large", "its text is over the limit of 256 MB. Split it");
  }
  if (!text_.empty()) text_ += kGaps[static_cast<std::size_t>(gap_)];
  text_ += text;
  gap_ = Gap::kNone;
}

}  // namespace topicsmith
