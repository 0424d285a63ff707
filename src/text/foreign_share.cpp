#include "topicsmith/text/foreign_share.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith {
namespace {

struct LetterCounts {
  std::size_t latin = 0;
  std::size_t accented = 0;  // of those
  std::size_t other = 0;
};

LetterCounts count_letters(std::string_view text) {
  LetterCounts counts;
  for_each_character(text, [&](std::string_view bytes, std::int32_t c) {
    if (c < 0 || u_isalpha(c) == 0) return;
    UErrorCode status = U_ZERO_ERROR;
    const bool is_latin = uscript_getScript(c, &status) == USCRIPT_LATIN;
    ++(is_latin ? counts.latin : counts.other);
    if (is_latin && bytes.size() > 1) ++counts.accented;
  });
  return counts;
}

/// Tells English from the other languages of the Latin script.
class LatinJudge {
 public:
  LatinJudge() : english_(static_cast<std::size_t>(&find_language("en") - languages().data())) {
    for (std::size_t i = 0; i < languages().size(); ++i) {
      if (languages()[i].script != "Latn") continue;
      for (const std::string_view word : split(embedded_stop_words(languages()[i].stop_list)))
        users_[std::string(word)].insert(i);
    }
  }

  [[nodiscard]] bool is_foreign(std::string_view text) {
    const std::string lower = unicode_lower(text);
    std::set<std::string_view> words;
    splitter_.split(lower, [&](std::string_view word) { words.insert(word); });
    std::vector<std::size_t> votes(languages().size());
    std::size_t accented = 0;  // a vote for any language but English, listed here or not
    for (const std::string_view word : words) {
      if (count_letters(word).accented > 0) {
        ++accented;
      } else if (const auto found = users_.find(word); found != users_.end()) {
        for (const std::size_t language : found->second) ++votes[language];
      }
    }
    const std::size_t english = std::exchange(votes[english_], 0);
    const std::size_t foreign = std::ranges::max(votes) + accented;
    // Some list has almost any short word, so a lead of one proves nothing.
    return foreign >= english + 2 && 5 * foreign >= words.size();
  }

 private:
  std::size_t english_;
  StringMap<std::set<std::size_t>> users_;  // the languages that have a stop word
  WordSplitter splitter_;
};

}  // namespace

double foreign_share(std::span<const std::string_view> texts) {
  LatinJudge judge;
  std::size_t worded = 0;
  std::size_t foreign = 0;
  for (const std::string_view text : texts) {
    const LetterCounts letters = count_letters(text);
    if (letters.latin + letters.other == 0) continue;
    ++worded;
    if (2 * letters.other >= letters.latin || judge.is_foreign(text)) ++foreign;
  }
  return ratio(foreign, worded);
}

}  // namespace topicsmith
