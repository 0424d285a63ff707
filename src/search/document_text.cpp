#include "topicsmith/search/document_text.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/page_numbers.h"

namespace topicsmith {

DocumentText::DocumentText(const Document& document)
    : all_(document.text()), fields_(document.fields()), begin_(document.title_bytes()) {
  if (begin_ > 0 && all_[begin_] == '\n') ++begin_;
}

TextOffset DocumentText::offset_of(std::size_t byte) const {
  const std::string_view before = slice({begin_, byte});
  const std::size_t characters = characters_in(before);
  // A character of four bytes is two units.
  const auto pairs = std::ranges::count_if(before, [](char c) { return static_cast<unsigned char>(c) >= 0xF0; });
  return {characters, characters + static_cast<std::size_t>(pairs)};
}

std::size_t DocumentText::byte_of(std::size_t characters) const {
  for (std::size_t byte = begin_; byte < all_.size(); ++byte) {
    if (!continues_character(all_[byte]) && characters-- == 0) return byte;
  }
  return all_.size();
}

std::size_t DocumentText::whole(std::size_t byte) const {
  while (byte > begin_ && byte < all_.size() && continues_character(all_[byte])) --byte;
  return std::min(byte, all_.size());
}

std::optional<std::uint64_t> DocumentText::page_of(std::size_t byte) const {
  return page_after(slice({0, byte}), fields_);
}

std::optional<Range> DocumentText::bytes_of_page(std::uint64_t page) const {
  const std::optional<std::uint64_t> first = page_of(begin_);
  if (!first || page < *first) return std::nullopt;
  std::size_t begin = begin_;
  for (std::uint64_t number = *first; number < page; ++number) {
    const std::size_t feed = all_.find('\f', begin);
    if (feed == std::string_view::npos) return std::nullopt;
    begin = feed + 1;
  }
  return Range{begin, std::min(all_.find('\f', begin), all_.size())};
}

}  // namespace topicsmith
