#include "topicsmith/text/language.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

// Two-letter lists are in stop_words/; three-letter ones come from the npm package `stopword`, and a list in
// stop_words/ under the language's code adds to one of those, or with -WORD takes from it.
constexpr auto kLanguages = std::to_array<Language>({
    {"ar", "arabic", "Arab", "ara"},        {"bg", "bulgarian", "Cyrl", "bul"},
    {"ca", "catalan", "Latn", "cat", true}, {"cs", "czech", "Latn", "ces"},
    {"da", "danish", "Latn", "dan"},        {"de", "german", "Latn", "deu"},
    {"el", "greek", "Grek", "ell"},         {"en", "english", "Latn", "en"},
    {"es", "spanish", "Latn", "spa"},       {"et", "estonian", "Latn", "est"},
    {"eu", "basque", "Latn", "eus"},        {"fa", "persian", "Arab", "fas"},
    {"fi", "finnish", "Latn", "fin"},       {"fr", "french", "Latn", "fra", true},
    {"ga", "irish", "Latn", "gle"},         {"he", "hebrew", "Hebr", "heb"},
    {"hi", "hindi", "Deva", "hin"},         {"hr", "croatian", "Latn", "hrv"},
    {"hu", "hungarian", "Latn", "hun"},     {"hy", "armenian", "Armn", "hye"},
    {"id", "indonesian", "Latn", "ind"},    {"it", "italian", "Latn", "ita", true},
    {"ja", "japanese", "Hira", "jpn"},      {"ko", "korean", "Hang", "kor"},
    {"lt", "lithuanian", "Latn", "lit"},    {"lv", "latvian", "Latn", "lav"},
    {"nl", "dutch", "Latn", "nld"},         {"no", "norwegian", "Latn", "nob"},
    {"pl", "polish", "Latn", "pol"},        {"pt", "portuguese", "Latn", "por"},
    {"ro", "romanian", "Latn", "ron"},      {"ru", "russian", "Cyrl", "ru"},
    {"sk", "slovak", "Latn", "slk"},        {"sl", "slovenian", "Latn", "slv"},
    {"sv", "swedish", "Latn", "swe"},       {"th", "thai", "Thai", "tha"},
    {"tr", "turkish", "Latn", "tur"},       {"uk", "ukrainian", "Cyrl", "ukr"},
    {"zh", "chinese", "Hani", "zho"},
});

}  // namespace

std::span<const Language> languages() { return kLanguages; }

const Language& find_language(std::string_view name) {
  const std::string wanted = ascii_lower(name);
  std::vector<std::string> choices;
  for (const Language& language : kLanguages) {
    if (language.code == wanted || language.name == wanted) return language;
    choices.emplace_back(language.name);
  }
  throw UsageError("unknown language " + quote(name) + "; choose none, or one of " + join(choices));
}

std::vector<const Language*> find_languages(std::string_view names) {
  std::vector<const Language*> found;
  for (const std::string_view name : split(names, ", ")) {
    if (const Language* language = &find_language(name); std::ranges::count(found, language) == 0)
      found.push_back(language);
  }
  return found;
}

}  // namespace topicsmith
