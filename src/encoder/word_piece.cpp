#include "topicsmith/encoder/word_piece.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "topicsmith/text/characters.h"
#include "topicsmith/text/icu_status.h"

namespace topicsmith {
namespace {

bool is_newer_than(UChar32 character, int unicode) {
  UVersionInfo age;
  u_charAge(character, age);
  return age[0] > unicode;
}

/// The reference's categories are those of Unicode 8, so it leaves later characters alone.
bool has_category(UChar32 character, std::uint32_t mask) {
  // These have changed their category since.
  if (character == 0x166D || character == 0x111C9) return (mask & U_GC_PO_MASK) != 0;
  if (character == 0x1734) return (mask & U_GC_MN_MASK) != 0;
  if (character == 0x1885 || character == 0x1886 || character == 0xA9BD) return false;
  return (U_GET_GC_MASK(character) & mask) != 0 && !is_newer_than(character, 8);
}

bool is_dropped(UChar32 c) {
  if (c == '\t' || c == '\n' || c == '\r') return false;
  return c == 0xFFFD || has_category(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK);
}

bool is_punctuation(UChar32 c) {
  if (c >= 0x80) return has_category(c, U_GC_P_MASK);
  return (c >= '!' && c <= '/') || (c >= ':' && c <= '@') || (c >= '[' && c <= '`') || (c >= '{' && c <= '~');
}

bool is_ideograph(UChar32 c) {
  return (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
         (c >= 0x20000 && c <= 0x2A6DF) || (c >= 0x2A700 && c <= 0x2B81F) || (c >= 0x2B920 && c <= 0x2CEAF) ||
         (c >= 0x2F800 && c <= 0x2FA1F);
}

const icu::Normalizer2& canonical_decomposition() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFDInstance(status);
  check_icu(status);
  return *normalizer;
}

}  // namespace

void WordPiece::add(std::string_view piece, std::uint32_t id) {
  first_pieces_.add(piece, id);
  if (piece.starts_with(rules_.continuation)) later_pieces_.add(piece.substr(rules_.continuation.size()), id);
}

void WordPiece::append_folded(char32_t character, std::size_t origin, NormalText& normal) const {
  const auto append = [&](UChar32 c) {
    if (rules_.strip_accents && has_category(c, U_GC_MN_MASK)) return;
    normal.append(static_cast<char32_t>(rules_.lowercase ? u_tolower(c) : c), origin);
    if (rules_.lowercase && c == U'İ') normal.append(U'\u0307', origin);  // the one letter that becomes two
  };
  const auto c = static_cast<UChar32>(character);
  icu::UnicodeString parts;
  if (c >= 0x80 && rules_.strip_accents && canonical_decomposition().getDecomposition(c, parts) != 0 &&
      !is_newer_than(c, 9)) {
    for (std::int32_t i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) append(parts.char32At(i));
  } else {
    append(c);
  }
}

NormalText WordPiece::normalize(std::string_view text) const {
  NormalText normal;
  for_each_character(text, [&](std::string_view bytes, UChar32 read) {
    const UChar32 c = read < 0 ? 0xFFFD : read;
    const auto origin = static_cast<std::size_t>(bytes.data() - text.data());
    if (rules_.clean && is_dropped(c)) return;
    const bool apart = rules_.split_ideographs && is_ideograph(c);
    if (apart) normal.append(U' ', origin);
    append_folded(u_isUWhiteSpace(c) != 0 ? U' ' : static_cast<char32_t>(c), origin, normal);
    if (apart) normal.append(U' ', origin);
  });
  return normal;
}

/// Covers the text from `begin` on.
void WordPiece::cover(std::string_view text, std::size_t begin, std::size_t characters,
                      std::vector<ModelToken>& tokens) const {
  const std::size_t first = tokens.size();
  for (std::size_t i = begin; i < text.size();) {
    const auto match = (i == begin ? first_pieces_ : later_pieces_).longest_prefix(text.substr(i));
    if (!match || characters > rules_.longest_word) {
      tokens.resize(first);
      tokens.push_back({unknown_, static_cast<std::uint32_t>(begin)});
      return;
    }
    tokens.push_back({match->id, static_cast<std::uint32_t>(i)});
    i += match->length;
  }
}

void WordPiece::cut(std::string_view word, std::vector<ModelToken>& tokens) const {
  std::size_t begin = 0;
  std::size_t characters = 0;
  for_each_character(word, [&](std::string_view bytes, UChar32 c) {
    if (!is_punctuation(c)) {
      ++characters;
      return;
    }
    const auto mark = static_cast<std::size_t>(bytes.data() - word.data());
    cover(word.substr(0, mark), begin, characters, tokens);
    begin = mark + bytes.size();
    characters = 0;
    cover(word.substr(0, begin), mark, 1, tokens);
  });
  cover(word, begin, characters, tokens);
}

}  // namespace topicsmith
