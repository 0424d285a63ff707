#include "topicsmith/text/word_splitter.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <algorithm>
#include <optional>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/icu_status.h"
#include "topicsmith/text/word_parts.h"

namespace topicsmith {
namespace {

// Text without spaces reaches ICU in pieces: its offsets are 32-bit, and its dictionaries slow down on long runs.
constexpr std::size_t kMaxRunBytes = std::size_t{1} << 16;

bool starts_word(char c) { return is_ascii_alnum(c) || !is_ascii(c); }
bool is_in_address(char c) { return is_ascii(c) && c > ' ' && c != '"' && c != '<' && c != '>'; }
bool joins_words(char c) { return c == '\'' || c == '.'; }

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

/// The bytes of «, », — or a no-break space at a place, or 0. They divide words, and Russian text is full of them.
std::size_t common_sign_length(std::string_view text, std::size_t position) {
  const std::string_view rest = text.substr(position);
  if (rest.starts_with('\xC2'))
    return rest.starts_with("«") || rest.starts_with("»") || rest.starts_with("\u00A0") ? 2 : 0;
  return rest.starts_with('\xE2') && rest.starts_with("—") ? 3 : 0;
}

/// Past the signs, and past any colour code such as ESC[1;31m among them.
std::size_t skip_to_word(std::string_view text, std::size_t position, bool mends) {
  while (position < text.size()) {
    if (starts_word(text[position])) {
      const std::size_t sign = mends ? common_sign_length(text, position) : 0;
      if (sign == 0) break;
      position += sign;
    } else if (text[position] == '\x1b' && mends && text.substr(position + 1).starts_with('[')) {
      position = std::min(text.find_first_not_of("0123456789;", position + 2), text.size() - 1) + 1;
    } else {
      ++position;
    }
  }
  return position;
}

std::size_t skip_run(std::string_view text, std::size_t position, bool mends) {
  while (position < text.size() && (starts_word(text[position]) || joins_words(text[position])) &&
         (!mends || common_sign_length(text, position) == 0))
    ++position;
  return position;
}

/// Where a run goes on into the next sentence, as in broken.Parking; otherwise its size.
std::size_t sentence_end(std::string_view run) {
  for (std::size_t dot = run.find('.', 2); dot != std::string_view::npos; dot = run.find('.', dot + 1)) {
    std::size_t next = dot + 1;
    if (ends_in_lower_case(run.substr(0, dot)) && u_isupper(take_character(run, next)) != 0 &&
        u_islower(take_character(run, next)) != 0)
      return dot;
  }
  return run.size();
}

/// Where a web address starts within a run; otherwise its size. Chinese text goes on into one without a space.
std::size_t address_start(std::string_view run, std::string_view after) {
  std::size_t start = after.starts_with("://") ? run.size() : run.find("www.");
  if (start == std::string_view::npos) return run.size();
  const std::size_t mark = start;
  while (start > 0 && is_ascii(run[start - 1])) --start;
  return start == mark || mark == run.size() ? start : run.size();
}

/// How much of a run to take now, so that a web address or a new sentence within it starts a run of its own.
std::size_t mended_length(std::string_view run, std::string_view after) {
  const std::size_t address = address_start(run, after);
  if (address == 0) return static_cast<std::size_t>(std::ranges::find_if_not(run, is_ascii) - run.begin());
  return sentence_end(run.substr(0, address));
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

WordSplitter::WordSplitter(bool fast_path, int edition)
    : icu_(std::make_unique<Icu>()), fast_path_(fast_path), mends_(edition > 1) {}
WordSplitter::WordSplitter(WordSplitter&&) noexcept = default;
WordSplitter& WordSplitter::operator=(WordSplitter&&) noexcept = default;
WordSplitter::~WordSplitter() = default;

void WordSplitter::split(std::string_view text, FunctionRef<void(std::string_view)> on_word) {
  std::size_t end = 0;
  while (true) {
    const std::size_t begin = skip_to_word(text, end, mends_);
    if (begin == text.size()) return;

    const std::string_view window = text.substr(0, begin + kMaxRunBytes);
    const std::size_t plain_end = skip_plain_letters(window, begin);
    end = skip_run(window, plain_end, mends_);
    if (end == window.size()) end = std::max(begin + 1, utf8_prefix(text, end).size());
    while (joins_words(text[end - 1])) --end;
    if (mends_ && end > plain_end) end = begin + mended_length(text.substr(begin, end - begin), text.substr(end));

    const std::string_view run = text.substr(begin, end - begin);
    const std::string_view after = text.substr(end);
    const auto on_last = [&](std::string_view word) {
      const auto start = static_cast<std::size_t>(word.data() - text.data());
      const std::size_t more =
          mends_ && start + word.size() == end ? broken_half(text.substr(0, start), word, after) : 0;
      on_word(text.substr(start, word.size() + more));
      end += more;
    };
    if (after.starts_with("://") || run.starts_with("www.")) {
      // Any character outside printable ASCII ends an address, since Chinese text goes on without a space.
      while (end < text.size() && is_in_address(text[end])) ++end;
    } else if (const std::size_t sign = sign_length(run, after); sign > 0) {
      on_word(text.substr(begin, run.size() + sign));
    } else if (const auto markup = markup_length(text.substr(0, begin), run, after)) {
      end += *markup;
    } else if (end == plain_end && fast_path_) {
      on_last(run);
    } else {
      icu_->split(run, on_last);
    }
  }
}

}  // namespace topicsmith
