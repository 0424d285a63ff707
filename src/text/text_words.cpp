#include "topicsmith/text/text_words.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/spelling.h"
#include "topicsmith/text/word_parts.h"

namespace topicsmith {
namespace {

enum class CharacterRole : std::uint8_t { kDivides, kJoins, kExtends, kUnspaced, kEmoji, kFlagHalf };

CharacterRole role_of(UChar32 character) {
  using enum CharacterRole;
  if (character < 0x80) return character > 0 && is_ascii_alnum(static_cast<char>(character)) ? kJoins : kDivides;
  if (std::u32string_view(U"\u200B©®™").find(static_cast<char32_t>(character)) != std::u32string_view::npos)
    return kDivides;
  const std::uint32_t category = U_GET_GC_MASK(character);
  if ((category & (U_GC_M_MASK | U_GC_CF_MASK)) != 0) return kExtends;
  if (u_hasBinaryProperty(character, UCHAR_EXTENDED_PICTOGRAPHIC) != 0) return kEmoji;
  if (u_hasBinaryProperty(character, UCHAR_REGIONAL_INDICATOR) != 0) return kFlagHalf;
  if ((category & (U_GC_L_MASK | U_GC_N_MASK)) == 0) return kDivides;
  if (character < 0xE00) return kJoins;
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(character, &status);
  // Korean has spaces, but its particles follow a word without one.
  return uscript_breaksBetweenLetters(script) != 0 || script == USCRIPT_HANGUL || character == U'ー' ? kUnspaced
                                                                                                     : kJoins;
}

/// Takes the next character if it has that role.
bool take_if(std::string_view text, std::size_t& position, CharacterRole role) {
  std::size_t next = position;
  if (role_of(take_character(text, next)) != role) return false;
  position = next;
  return true;
}

bool is_digit_at(std::string_view text, std::size_t position) {
  return position < text.size() && text[position] >= '0' && text[position] <= '9';
}

std::size_t end_of_run(std::string_view text, std::size_t begin, std::size_t end) {
  while ((end = skip_plain_letters(text, end)) < text.size()) {
    const char sign = text[end];
    if ((sign == '.' || sign == ',') && is_digit_at(text, end - 1) && is_digit_at(text, end + 1)) {
      ++end;
    } else if (is_ascii(sign) ||
               !(take_if(text, end, CharacterRole::kJoins) || take_if(text, end, CharacterRole::kExtends))) {
      break;
    }
  }
  if (end == text.size() || text[end] == ' ') return end;
  const std::string_view word = text.substr(begin, end - begin);
  return end + sign_length(word, text.substr(end)) + broken_half(text.substr(0, begin), word, text.substr(end));
}

bool is_acronym(std::string_view word) {
  constexpr int kMostLetters = 6;
  int letters = 0;
  for (std::size_t position = 0; position < word.size(); ++letters) {
    if (u_isupper(take_character(word, position)) == 0) return false;
  }
  return letters > 1 && letters <= kMostLetters;
}

}  // namespace

void for_each_text_word(std::string_view text, FunctionRef<void(std::string_view)> on_word) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = skip_plain_letters(text, begin);
    if (end == begin && is_ascii(text[begin])) {
      ++end;
      continue;
    }
    const CharacterRole role = end > begin ? CharacterRole::kJoins : role_of(take_character(text, end));
    if (role == CharacterRole::kDivides || role == CharacterRole::kExtends) continue;
    if (role == CharacterRole::kJoins) end = end_of_run(text, begin, end);
    if (role == CharacterRole::kFlagHalf) take_if(text, end, role);
    while (role == CharacterRole::kUnspaced && take_if(text, end, CharacterRole::kExtends)) continue;
    on_word(text.substr(begin, end - begin));
  }
}

std::vector<std::string_view> text_words(std::string_view text) {
  std::vector<std::string_view> words;
  for_each_text_word(text, [&](std::string_view word) { words.push_back(word); });
  return words;
}

std::string text_key(std::string_view word) {
  constexpr std::size_t kMostBytes = 80;
  word = utf8_prefix(word, kMostBytes);
  std::string key = spelling::plain_lower(word, !word.empty() && !is_ascii(word.front()));
  if (key.empty()) {
    const icu::UnicodeString written = spelling::cleaned(spelling::from_utf8(word));
    icu::UnicodeString folded = spelling::from_utf8(spelling::folded(written, spelling::script_of(written)));
    // Turkish has I for ı and İ for i, and the language is not known here.
    key = spelling::to_utf8(folded.findAndReplace(u"ı", u"i").findAndReplace(u"i\u0307", u"i"));
  }
  if (is_acronym(word)) key += kAcronymMark;
  return key;
}

std::string_view without_acronym_mark(std::string_view key) {
  return key.substr(0, key.size() - (key.ends_with(kAcronymMark) ? 1 : 0));
}

WordShape shape_of(std::string_view word) {
  std::size_t end = 0;
  UChar32 character = take_character(word, end);
  const CharacterRole role = role_of(character);
  if (role == CharacterRole::kUnspaced) return WordShape::kUnspaced;
  if (role != CharacterRole::kJoins) return WordShape::kEmoji;
  const WordShape letters = end == word.size() ? WordShape::kLetter : WordShape::kLetters;
  for (; character >= 0; character = take_character(word, end)) {
    if ((U_GET_GC_MASK(character) & U_GC_N_MASK) != 0) return WordShape::kWithDigits;
  }
  return letters;
}

}  // namespace topicsmith
