#include "topicsmith/text/language_guess.h"

#include <unicode/uscript.h>

#include <algorithm>
#include <map>

#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {
namespace {

/// ISO 15924, of the word's last character.
std::string_view script_name(std::string_view word) {
  UErrorCode status = U_ZERO_ERROR;
  UScriptCode script = USCRIPT_COMMON;
  for_each_character(
      word, [&](std::string_view /*bytes*/, std::int32_t c) { script = uscript_getScript(std::max(c, 0), &status); });
  return uscript_getShortName(script);
}

}  // namespace

std::vector<std::string> guess_languages(std::string_view sample) {
  const std::string lower = unicode_lower(sample);
  StringMap<double> counts;
  std::map<std::string, double, std::less<>> by_script;
  double total = 0;
  WordSplitter().split(lower, [&](std::string_view word) { ++counts[std::string(word)]; });
  for (const auto& [word, count] : counts) {
    const std::string_view script = script_name(word);
    if (script == "Zyyy") continue;  // a number
    by_script[std::string(script)] += count;
    total += count;
  }
  std::map<std::string_view, std::pair<double, std::string_view>> best;  // by script
  for (const Language& language : languages()) {
    const auto words = by_script.find(language.script);
    if (words == by_script.end() || words->second < total / 10) continue;
    double covered = 0;
    for (const std::string_view word : split(embedded_stop_words(language.stop_list))) {
      const auto found = counts.find(word);
      if (found != counts.end() && script_name(word) == language.script) covered += found->second;
    }
    if (covered > std::max(words->second / 20, best[language.script].first))
      best[language.script] = {covered, language.name};
  }
  std::multimap<double, std::string, std::greater<>> ranked;
  for (const auto& [script, language] : best) {
    if (language.first > 0) ranked.emplace(by_script.find(script)->second, language.second);
  }
  std::vector<std::string> names;
  for (const auto& [words, name] : ranked) names.push_back(name);
  return names;
}

}  // namespace topicsmith
