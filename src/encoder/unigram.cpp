#include "topicsmith/encoder/unigram.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <cstring>

#include "topicsmith/text/characters.h"
#include "topicsmith/text/icu_status.h"

namespace topicsmith {
namespace {

constexpr std::string_view kWordMark = "▁";

void for_each_grapheme(std::string_view text, FunctionRef<void(std::string_view)> visit) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local icu::LocalUBreakIteratorPointer breaks;
  if (breaks.isNull() != 0) breaks.adoptInstead(ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status));
  const icu::LocalUTextPointer source(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  check_icu(status);
  ubrk_setUText(breaks.getAlias(), source.getAlias(), &status);
  check_icu(status);
  for (std::int32_t begin = 0, end = 0; (end = ubrk_next(breaks.getAlias())) != UBRK_DONE; begin = end)
    visit(text.substr(begin, end - begin));
}

void append_spaced(std::string_view text, std::size_t origin, NormalText& normal) {
  for_each_character(text, [&](std::string_view bytes, UChar32 c) {
    normal.append(u_isUWhiteSpace(c) != 0 || bytes == kWordMark ? U' ' : static_cast<char32_t>(c < 0 ? 0xFFFD : c),
                  origin);
  });
}

}  // namespace

std::optional<CharacterMap> CharacterMap::read(std::string_view bytes) {
  std::uint32_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  bytes.remove_prefix(sizeof size);
  if (size == 0 || size % 4 != 0 || size > bytes.size()) return std::nullopt;
  CharacterMap map;
  map.units_.resize(size / 4);
  std::memcpy(map.units_.data(), bytes.data(), size);
  map.replacements_ = bytes.substr(size);
  return map;
}

// A unit has its byte in bits 0-7, whether a key ends there in bit 8, and from bit 10 up the offset of its children,
// which counts in 256s if bit 9 is set. The child for byte 0 has bit 31 set, and holds the value.
std::optional<std::string_view> CharacterMap::find(std::string_view text) const {
  constexpr std::uint32_t kValue = 1U << 31;
  const auto unit = [&](std::uint32_t place) { return place < units_.size() ? units_[place] : ~0U; };
  const auto children = [&](std::uint32_t place) {
    return place ^ ((unit(place) >> 10) << ((unit(place) & 0x200) != 0 ? 8 : 0));
  };
  std::uint32_t place = 0;
  for (const unsigned char byte : text) {
    place = children(place) ^ byte;
    if (byte == 0 || (unit(place) & (kValue | 0xff)) != byte) break;
    if ((unit(place) & 0x100) == 0) continue;
    const std::uint32_t start = unit(children(place)) & ~kValue;
    if (start >= replacements_.size()) break;
    const std::string_view rest = std::string_view(replacements_).substr(start, 255);  // the longest real one has 33
    return rest.substr(0, rest.find('\0'));
  }
  return std::nullopt;
}

void Unigram::add(std::string_view piece, double score) {
  pieces_.add(piece, static_cast<std::uint32_t>(scores_.size()));
  scores_.push_back(score);
  lowest_score_ = std::min(lowest_score_, score);
}

NormalText Unigram::normalize(std::string_view text) const {
  NormalText normal;
  const auto origin = [&](std::string_view part) { return static_cast<std::size_t>(part.data() - text.data()); };
  for_each_grapheme(text, [&](std::string_view grapheme) {
    // As in the reference, a short grapheme is replaced whole, even if only its start is in the table.
    if (const auto whole = grapheme.size() < 6 ? map_.find(grapheme) : std::nullopt) {
      append_spaced(*whole, origin(grapheme), normal);
      return;
    }
    for_each_character(grapheme, [&](std::string_view bytes, UChar32 c) {
      const std::string_view valid = c < 0 ? "\uFFFD" : bytes;
      append_spaced(map_.find(valid).value_or(valid), origin(bytes), normal);
    });
  });
  return normal;
}

void Unigram::cut(std::string_view word, std::vector<ModelToken>& tokens) const {
  const std::string marked = std::string(kWordMark).append(word);
  const std::string_view text = marked;
  const auto splits_character = [&](std::size_t i) { return i < text.size() && U8_IS_TRAIL(text[i]); };

  // Viterbi: the best way to reach each byte, by its last piece. Of equals, the first found stays.
  struct Way {
    double score = 0;
    std::uint32_t id = 0;
    std::uint32_t length = 0;
  };
  std::vector<Way> ways(text.size() + 1);
  for (std::size_t begin = 0, next = 0; begin < text.size(); begin = next) {
    const auto offer = [&](std::size_t end, std::uint32_t id, double score) {
      score += ways[begin].score;
      if (ways[end].length == 0 || score > ways[end].score)
        ways[end] = {score, id, static_cast<std::uint32_t>(end - begin)};
    };
    for (++next; splits_character(next);) ++next;
    const std::size_t last = std::max(next, begin + pieces_.reach(text.substr(begin)));
    for (std::size_t end = next; end <= last; ++end) {
      if (splits_character(end)) continue;
      if (const auto id = pieces_.find(text.substr(begin, end - begin))) {
        offer(end, *id, scores_[*id]);
      } else if (end == next) {
        offer(end, unknown_, lowest_score_ - 10);
      }
    }
  }

  const auto first = std::ssize(tokens);
  for (std::size_t end = text.size(); end > 0; end -= ways[end].length) {
    const Way& way = ways[end];
    if (way.id == unknown_ && std::ssize(tokens) > first && tokens.back().id == unknown_)
      tokens.pop_back();  // a run is one
    tokens.push_back(
        {way.id, static_cast<std::uint32_t>(std::max(end - way.length, kWordMark.size()) - kWordMark.size())});
  }
  std::reverse(tokens.begin() + first, tokens.end());
}

}  // namespace topicsmith
