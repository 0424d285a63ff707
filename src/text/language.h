#pragma once

#include <span>
#include <string_view>

namespace topicsmith {

struct Language {
  std::string_view code;         // ISO 639-1
  std::string_view name;         // in English; also Snowball's name, if it has a stemmer
  std::string_view script;       // ISO 15924: the language applies to words in this script
  std::string_view stop_list;    // key of the embedded stop words
  bool elides_articles = false;  // as in l'eau
};

std::span<const Language> languages();

/// By code or name, in any letter case. Throws a UsageError that lists the choices.
const Language& find_language(std::string_view name);

/// Separated by whitespace. Defined by a file that the build generates.
std::string_view embedded_stop_words(std::string_view list);

}  // namespace topicsmith
