#include "topicsmith/formats/prose/printed_pages.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/prose/running_heads.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

UChar32 first_character(std::string_view text) {
  std::size_t start = 0;
  return take_character(text, start);
}

UChar32 last_character(std::string_view text) {
  std::size_t at = text.empty() ? 0 : text.size() - 1;
  while (at > 0 && continues_character(text[at])) --at;
  return first_character(text.substr(at));
}

/// Adds to `unknown` the characters that stand for no letter, and drops them.
std::string plain_line(std::string_view line, std::size_t& unknown) {
  if (std::ranges::all_of(line, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(trim(line));
  std::string plain;
  for_each_character(line, [&](std::string_view bytes, std::int32_t character) {
    // Ligatures, the shapes of Arabic letters, vertical signs, and radicals that are drawn for their ideographs.
    const bool is_shape = (character >= 0xFB00 && character < 0xFEFF) || (character >= 0x2F00 && character < 0x2FE0);
    if (is_shape) {
      plain += fold_case(bytes);
    } else if (character >= 0x0B && character <= 0x0F) {
      plain += std::array{"ff", "fi", "fl", "ffi", "ffl"}[character - 0x0B];  // their places in TeX's bitmap fonts
      ++unknown;
    } else if (character == 0xAD && bytes.end() == line.end()) {
      plain += '-';
    } else if (character < 0 || character == 0xFFFD || u_charType(character) == U_PRIVATE_USE_CHAR ||
               u_charType(character) == U_CONTROL_CHAR) {
      plain += ' ';
      ++unknown;
    } else if (character != 0xAD && !is_control(character)) {
      plain += character == 0x2010 ? "-" : bytes;
    }
  });
  return std::string(trim_spaces(plain));
}

std::vector<PageLines> split_pages(std::string_view printed, std::size_t& unknown) {
  constexpr std::size_t kMaxPages = 1'000'000;
  std::vector<PageLines> pages(1);
  for (std::string_view line : split(printed, "\n")) {
    for (; line.starts_with('\f'); line.remove_prefix(1)) {
      if (pages.size() < kMaxPages) pages.emplace_back();
    }
    if (std::string plain = plain_line(line, unknown); !plain.empty()) pages.back().push_back(std::move(plain));
  }
  if (pages.back().empty()) pages.pop_back();
  return pages;
}

/// In characters: what a quarter of the page's lines reach.
std::size_t full_width(const PageLines& lines) {
  std::vector<std::size_t> widths;
  for (const std::string& line : lines) widths.push_back(characters_in(line));
  std::ranges::sort(widths);
  return widths.empty() ? 0 : widths[widths.size() * 3 / 4];
}

/// Chinese and Japanese break a line anywhere, and have no spaces.
bool needs_no_space(UChar32 character) {
  return (character >= 0x3000 && character < 0x3100) || (character >= 0x3400 && character < 0xA000) ||
         (character >= 0xFF00 && character < 0xFFA0);
}

constexpr std::string_view kAroundWords = " .,;:!?()[]\"'/";

/// Joins each line to the text before it.
class LineJoiner {
 public:
  explicit LineJoiner(std::span<const PageLines> pages) : pages_(pages) {}

  std::string run() {
    std::size_t page_ends = 0;  // that are not yet written
    for (const PageLines& page : pages_) {
      const std::size_t width = full_width(page);
      for (std::string_view line : page) {
        const std::size_t length = characters_in(line);
        const bool is_broken = ends_in_broken_word() && u_isalpha(first_character(line)) != 0;
        const std::string_view gap = is_broken ? " " : gap_before(line);
        if (is_broken) line = finish_word(line);
        last_length_ = length;
        was_full_ = 10 * length >= 8 * width;
        if (!line.empty()) text_.append(gap).append(std::exchange(page_ends, 0), '\f').append(line);
      }
      ++page_ends;
    }
    return std::move(text_);
  }

 private:
  [[nodiscard]] bool ends_in_broken_word() const {
    return text_.ends_with('-') && u_isalpha(last_character({text_.data(), text_.size() - 1})) != 0;
  }

  /// Moves the word's end up from the line, and returns the rest. Whether the hyphen belongs to the word is told by
  /// how the document writes it elsewhere, or else by whether both halves are words.
  std::string_view finish_word(std::string_view line) {
    const std::string_view tail =
        std::string_view(text_).substr(text_.size() - std::min<std::size_t>(text_.size(), 100));
    const std::string_view broken = tail.substr(0, tail.size() - 1);
    const std::string left(broken.substr(broken.find_last_of(" \n\f([\"'/") + 1));
    const std::string right(line.substr(0, line.find_first_of(kAroundWords)));
    const bool is_joined = is_written(left + right);
    if (!is_joined && is_one_of(right, "and or und oder")) return line;  // "pre- and post-war"
    const bool starts_name = u_isupper(first_character(right)) != 0 && u_islower(last_character(left)) != 0;
    const bool are_words = characters_in(left) > 2 && characters_in(right) > 2 && is_written(left) && is_written(right);
    if (is_joined || !(starts_name || are_words || is_written(left + "-" + right))) text_.pop_back();
    const std::size_t end = std::min(line.find(' '), line.size());
    text_ += line.substr(0, end);
    return trim(line.substr(end));
  }

  /// Whether the document has the word whole.
  bool is_written(const std::string& word) {
    if (words_.empty()) {
      bool is_broken = false;
      for (const PageLines& page : pages_) {
        for (const std::string& line : page) {
          for (const std::string_view each : split(line, kAroundWords)) {
            if (!std::exchange(is_broken, false)) words_.insert(ascii_lower(each));
          }
          is_broken = line.ends_with('-');
        }
      }
    }
    return words_.contains(ascii_lower(word));
  }

  /// A line that stops short ends a paragraph, or else is a heading, an item or a row.
  [[nodiscard]] std::string_view gap_before(std::string_view line) const {
    constexpr std::size_t kNarrowestColumn = 25;
    if (text_.empty()) return "";
    const UChar32 last = last_character(text_);
    const UChar32 next = first_character(line);
    const bool ends_sentence = u_hasBinaryProperty(last, UCHAR_S_TERM) != 0;
    // In a table's cell, no line is full, but the rest of a phrase is no longer than its start.
    const bool is_rest = !ends_sentence && characters_in(line) <= last_length_;
    if (needs_no_space(last) && needs_no_space(next) && (was_full_ || is_rest)) return "";
    if (u_islower(next) != 0 || (was_full_ && last_length_ >= kNarrowestColumn)) return " ";
    return ends_sentence ? "\n\n" : "\n";
  }

  std::span<const PageLines> pages_;
  std::string text_;
  std::unordered_set<std::string> words_;
  std::size_t last_length_ = 0;  // of the last line, in characters
  bool was_full_ = false;
};

}  // namespace

PrintedText read_printed_pages(std::string_view printed) {
  std::size_t unknown = 0;
  std::vector<PageLines> pages = split_pages(printed, unknown);
  remove_running_heads(pages);
  PrintedText result{LineJoiner(pages).run(), pages.size()};
  result.blank_pages = std::ranges::count_if(pages, [](const PageLines& page) { return page.empty(); });
  result.is_garbled = unknown > 20 && 3 * unknown > characters_in(result.text);
  return result;
}

}  // namespace topicsmith
