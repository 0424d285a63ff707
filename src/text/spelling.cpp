#include "topicsmith/text/spelling.h"

#include <unicode/locid.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/icu_status.h"
#include "topicsmith/text/russian_dictionary.h"

namespace topicsmith::spelling {

constexpr char16_t kStressMark = u'\u0301';

UnicodeString from_utf8(std::string_view text) {
  return UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string to_utf8(const UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

UnicodeString apply(const icu::Normalizer2* (*instance)(UErrorCode&), const UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = instance(status);
  check_icu(status);
  UnicodeString result = normalizer->normalize(text, status);
  check_icu(status);
  return result;
}

UScriptCode script_of(const UnicodeString& word) {
  for (std::int32_t i = 0; i < word.length(); i = word.moveIndex32(i, 1)) {
    UErrorCode status = U_ZERO_ERROR;
    if (u_isalpha(word.char32At(i)) != 0) return uscript_getScript(word.char32At(i), &status);
  }
  return USCRIPT_INVALID_CODE;
}

UnicodeString cleaned(UnicodeString word) {
  if (word.indexOf(u'\n') >= 0) {
    for (const char16_t unit : std::u16string_view(u"- \t\r\n")) word.findAndReplace(UnicodeString(unit), {});
  }
  for (std::int32_t i = word.length() - 1; i >= 0; --i) {
    const char16_t unit = word[i];
    if (unit == u'’') word.setCharAt(i, u'\'');
    // The zero-width non-joiner is part of Persian spelling.
    if (unit > 0x7F && unit != u'\u200C' && u_hasBinaryProperty(unit, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) {
      word.remove(i, 1);
    }
  }
  return apply(icu::Normalizer2::getNFKCInstance, word);
}

std::string folded(const UnicodeString& form, UScriptCode script) {
  UnicodeString word = apply(icu::Normalizer2::getNFKCCasefoldInstance, form);
  if (script == USCRIPT_CYRILLIC) {
    word.findAndReplace(UnicodeString(u'ё'), UnicodeString(u'е')).findAndReplace(UnicodeString(kStressMark), {});
  }
  return to_utf8(word);
}

void unify_letters(UnicodeString& word, std::string_view language) {
  std::u16string_view pairs;
  if (language == "ro") pairs = u"şșţțŞȘŢȚ";
  if (language == "fa") pairs = u"\u064A\u06CC\u0649\u06CC\u0643\u06A9";
  for (std::size_t i = 0; i < pairs.size(); i += 2)
    word.findAndReplace(UnicodeString(pairs[i]), UnicodeString(pairs[i + 1]));
}

std::string without_acutes(const std::string& word) {
  return to_utf8(
      apply(icu::Normalizer2::getNFDInstance, from_utf8(word)).findAndReplace(UnicodeString(kStressMark), {}));
}

UScriptCode script_of(const Language& language) {
  return static_cast<UScriptCode>(u_getPropertyValueEnum(UCHAR_SCRIPT, std::string(language.script).c_str()));
}

std::string shortened(std::u16string_view (*start_of)(std::u16string_view), const std::string& word) {
  UnicodeString units = from_utf8(word);
  units.truncate(
      static_cast<std::int32_t>(start_of({units.getBuffer(), static_cast<std::size_t>(units.length())}).size()));
  return to_utf8(units);
}

std::string plain_lower(std::string_view word, bool is_russian) {
  const std::size_t width = is_russian ? 2 : 1;
  if (word.size() < 2 * width || word.size() > kMaxWordLength * width || word.size() % width != 0) return {};
  std::string lower = ascii_lower(word);
  if (!is_russian) {
    const auto is_plain = [](char c) { return is_ascii_alnum(c); };
    return is_ascii_letter(lower[0]) && std::ranges::all_of(lower, is_plain) ? lower : "";
  }
  for (std::size_t i = 0; i < word.size(); i += 2) {
    if (!is_cyrillic(word.substr(i))) return {};
    unsigned letter =
        (static_cast<unsigned char>(word[i]) & 0x1FU) << 6U | (static_cast<unsigned char>(word[i + 1]) & 0x3FU);
    if (letter < U'А' || letter > U'я') return {};
    if (letter < U'а') letter += U'а' - U'А';
    lower[i] = static_cast<char>(0xC0U | letter >> 6U);
    lower[i + 1] = static_cast<char>(0x80U | (letter & 0x3FU));
  }
  return lower;
}

void drop_elided_article(UnicodeString& form) {
  constexpr std::string_view kElided =
      " c d j l m n s t v qu un all dall dell nell sull quell quest jusqu lorsqu puisqu quoiqu ";
  const std::int32_t apostrophe = form.indexOf(u'\'');
  if (apostrophe > 0 && kElided.find(" " + to_utf8(UnicodeString(form, 0, apostrophe).toLower(icu::Locale::getRoot())) +
                                     " ") != std::string_view::npos) {
    form.remove(0, apostrophe + 1);
  }
}

}  // namespace topicsmith::spelling
