#include "topicsmith/text/text_words.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <utility>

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
  return position < text.size() && is_digit(text[position]);
}

/// Whether a Latin letter stands alone there.
bool is_lone_letter_at(std::string_view text, std::size_t position) {
  if (position >= text.size() || !is_ascii_letter(text[position])) return false;
  return !take_if(text, ++position, CharacterRole::kJoins);
}

/// The bytes of the 's or 't that the text goes on with, or 0.
std::size_t clitic_length(std::string_view rest) {
  for (const std::string_view apostrophe : {"'", "’"}) {
    if (rest.starts_with(apostrophe) && is_lone_letter_at(rest, apostrophe.size())) return apostrophe.size() + 1;
  }
  return 0;
}

/// U.S as US, and 1,000 as 1000.
std::string without_separators(std::string_view word) {
  std::string bare;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const bool is_dot = word[i] == '.' && !is_digit_at(word, i + 1);
    const bool is_thousands =
        word[i] == ',' && is_digit_at(word, i + 2) && is_digit_at(word, i + 3) && !is_digit_at(word, i + 4);
    if (!is_dot && !is_thousands) bare += word[i];
  }
  return bare;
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
  if (is_lone_letter_at(text, begin)) {
    while (text.substr(end).starts_with('.') && is_lone_letter_at(text, end + 1)) end += 2;
  }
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
    const bool may_go_on = role == CharacterRole::kJoins && end < text.size() && text[end] != ' ';
    if (const std::size_t clitic = may_go_on ? clitic_length(text.substr(end)) : 0)
      on_word(text.substr(std::exchange(end, end + clitic), clitic));
  }
}

std::vector<std::string_view> text_words(std::string_view text) {
  std::vector<std::string_view> words;
  for_each_text_word(text, [&](std::string_view word) { words.push_back(word); });
  return words;
}

std::string text_key(std::string_view written_word) {
  constexpr std::size_t kMostBytes = 80;
  const std::string word = without_separators(utf8_prefix(written_word, kMostBytes));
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

std::string without_accents(std::string_view key) {
  icu::UnicodeString letters = spelling::apply(icu::Normalizer2::getNFDInstance, spelling::from_utf8(key));
  for (std::int32_t i = letters.length() - 1; i >= 0; --i) {
    if (u_charType(letters[i]) == U_NON_SPACING_MARK) letters.remove(i, 1);
  }
  return spelling::to_utf8(letters);
}

WordShape shape_of(std::string_view word) {
  if (clitic_length(word) > 0) return WordShape::kClitic;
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
