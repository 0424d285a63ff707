#pragma once

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <string>
#include <string_view>

#include "topicsmith/text/language.h"

// What Normalizer does to the letters of one word.
namespace topicsmith::spelling {

using icu::UnicodeString;

inline constexpr std::int32_t kMaxWordLength = 64;  // longer strings are encoded data

UnicodeString from_utf8(std::string_view text);

std::string to_utf8(const UnicodeString& text);

UnicodeString apply(const icu::Normalizer2* (*instance)(UErrorCode&), const UnicodeString& text);

/// Of the first letter; USCRIPT_INVALID_CODE if there is none.
UScriptCode script_of(const UnicodeString& word);

/// The spelling that is shown: composed, with plain apostrophes, and with no line break or invisible character.
UnicodeString cleaned(UnicodeString word);

/// The spelling that is compared. Russian print may or may not show ё and stress.
std::string folded(const UnicodeString& form, UScriptCode script);

/// Romanian has its ș and ț with a comma or a cedilla, and Persian its ی and ک in Arabic shapes too.
void unify_letters(UnicodeString& word, std::string_view language);

/// Greek loses its accents in capitals, and so do its stop words here.
std::string without_acutes(const std::string& word);

UScriptCode script_of(const Language& language);

std::string shortened(std::u16string_view (*start_of)(std::u16string_view), const std::string& word);

/// In lower case, if it has only ASCII letters and digits or only the letters from А to я, from two to 64 of them.
/// Nearly every word of English and Russian is such, and needs nothing of ICU. Otherwise it is empty.
std::string plain_lower(std::string_view word, bool is_russian);

/// l'eau → eau, dell'arte → arte; aujourd'hui and O'Brien stay.
void drop_elided_article(UnicodeString& form);

}  // namespace topicsmith::spelling
