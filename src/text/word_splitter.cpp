#include "topicsmith/text/word_splitter.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <algorithm>
#include <optional>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/icu_status.h"

namespace topicsmith {
namespace {

// Text without spaces reaches ICU in pieces: its offsets are 32-bit, and its dictionaries slow down on long runs.
constexpr std::size_t kMaxRunBytes = std::size_t{1} << 16;

bool is_ascii_letter(char c) { return static_cast<unsigned char>((c | 0x20) - 'a') < 26; }
bool is_ascii_alnum(char c) { return is_ascii_letter(c) || (c >= '0' && c <= '9'); }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool starts_word(char c) { return is_ascii_alnum(c) || !is_ascii(c); }
bool is_in_address(char c) { return is_ascii(c) && c > ' ' && c != '"' && c != '<' && c != '>'; }
bool joins_words(char c) { return c == '\'' || c == '.'; }

/// The end of the ASCII letters and digits and basic Cyrillic letters (U+0400 to U+047F) from `position`.
std::size_t skip_plain_letters(std::string_view text, std::size_t position) {
  while (position < text.size()) {
    if (is_ascii_alnum(text[position])) {
      ++position;
    } else if ((static_cast<unsigned char>(text[position]) & 0xFE) == 0xD0 && position + 1 < text.size()) {
      position += 2;
    } else {
      break;
    }
  }
  return position;
}

/// If the run is part of markup that was left in the text, the length of the rest of that markup.
std::optional<std::size_t> markup_length(std::string_view before, std::string_view run, std::string_view after) {
  if (before.empty()) return std::nullopt;
  const char sign = before.back();
  if ((sign == '&' || before.ends_with("&#")) && after.starts_with(';')) {
    const bool is_entity =
        sign == '#' ||
        is_one_of(run, "nbsp amp quot apos lt gt mdash ndash hellip laquo raquo lsquo rsquo ldquo rdquo");
    if (is_entity) return 0;
  }
  if ((sign != '<' && !before.ends_with("</")) || !std::ranges::all_of(run, is_ascii_alnum)) return std::nullopt;
  const std::size_t close = after.substr(0, 2000).find_first_of("<>");
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view inside = after.substr(0, close);
  const bool has_attribute = inside.starts_with(' ') && (inside.find("=\"") != std::string_view::npos ||
                                                         inside.find("='") != std::string_view::npos);
  const bool is_tag = after[close] == '>' && (trim(inside, " /").empty() || has_attribute);
  return is_tag ? std::optional(inside.size()) : std::nullopt;
}

/// The length of the ++ or # that belongs to a one-letter name.
std::size_t sign_length(std::string_view word, std::string_view after) {
  if (word.size() != 1 || !is_ascii_letter(word.front())) return 0;
  return after.starts_with("++") ? 2 : static_cast<std::size_t>(after.starts_with('#'));
}

}  // namespace

struct WordSplitter::Icu {
  icu::LocalUBreakIteratorPointer breaks;
  icu::LocalUTextPointer text;

  void split(std::string_view run, FunctionRef<void(std::string_view)> on_word) {
    UErrorCode status = U_ZERO_ERROR;
    if (breaks.isNull() != 0) breaks.adoptInstead(ubrk_open(UBRK_WORD, "", nullptr, 0, &status));
    text.adoptInstead(utext_openUTF8(text.orphan(), run.data(), static_cast<std::int64_t>(run.size()), &status));
    check_icu(status);
    ubrk_setUText(breaks.getAlias(), text.getAlias(), &status);
    check_icu(status);
    for (std::int32_t begin = 0, end = 0; (end = ubrk_next(breaks.getAlias())) != UBRK_DONE; begin = end) {
      if (ubrk_getRuleStatus(breaks.getAlias()) >= UBRK_WORD_NONE_LIMIT) {
        on_word(run.substr(static_cast<std::size_t>(begin), static_cast<std::size_t>(end - begin)));
      }
    }
  }
};

WordSplitter::WordSplitter(bool fast_path) : icu_(std::make_unique<Icu>()), fast_path_(fast_path) {}
WordSplitter::WordSplitter(WordSplitter&&) noexcept = default;
WordSplitter& WordSplitter::operator=(WordSplitter&&) noexcept = default;
WordSplitter::~WordSplitter() = default;

void WordSplitter::split(std::string_view text, FunctionRef<void(std::string_view)> on_word) {
  std::size_t end = 0;
  while (true) {
    std::size_t begin = end;
    while (begin < text.size() && !starts_word(text[begin])) ++begin;
    if (begin == text.size()) return;

    const std::string_view window = text.substr(0, begin + kMaxRunBytes);
    const std::size_t plain_end = skip_plain_letters(window, begin);
    end = plain_end;
    while (end < window.size() && (starts_word(text[end]) || joins_words(text[end]))) ++end;
    if (end == window.size()) end = std::max(begin + 1, utf8_prefix(text, end).size());
    while (joins_words(text[end - 1])) --end;

    const std::string_view run = text.substr(begin, end - begin);
    const std::string_view after = text.substr(end);
    if (after.starts_with("://") || run.starts_with("www.")) {
      // Any character outside printable ASCII ends an address, since Chinese text goes on without a space.
      while (end < text.size() && is_in_address(text[end])) ++end;
    } else if (const std::size_t sign = sign_length(run, after); sign > 0) {
      on_word(text.substr(begin, run.size() + sign));
    } else if (const auto markup = markup_length(text.substr(0, begin), run, after)) {
      end += *markup;
    } else if (end == plain_end && fast_path_) {
      on_word(run);
    } else {
      icu_->split(run, on_word);
    }
  }
}

}  // namespace topicsmith
