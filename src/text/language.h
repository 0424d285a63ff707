#pragma once

#include <span>
#include <string_view>
#include <vector>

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

/// Separated by whitespace, and none if there is no such list. Defined by a file that the build generates.
std::string_view embedded_stop_words(std::string_view list);

/// Names between commas, in that order and each once.
std::vector<const Language*> find_languages(std::string_view names);

/// The edition of the rules by which words are found and normalised. A workspace keeps its own, as its stored tokens
/// were made by it. The second detects languages, mends broken words, and knows more of several languages.
inline constexpr int kWordRules = 2;

}  // namespace topicsmith
