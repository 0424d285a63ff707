#include "topicsmith/model/term_usage.h"

#include <algorithm>
#include <map>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

constexpr std::string_view kBeforeVerbs =
    "to i we you he she it they who be is are am was were been being has have had will would can could should not "
    "don't didn't doesn't can't won't isn't wasn't hasn't haven't i'm i've also just still please";
constexpr std::string_view kAfterVerbs = "the a an my your his her our their me him them us also";
constexpr std::string_view kWordLetters = "abcdefghijklmnopqrstuvwxyz'";
constexpr std::size_t kLongestNeighbour = 12;

/// The word of ASCII letters that follows one space or hyphen, in lower case.
std::string word_after(std::string_view text, std::size_t end) {
  if (end >= text.size() || (text[end] != ' ' && text[end] != '-')) return {};
  const std::string rest = ascii_lower(text.substr(end + 1, kLongestNeighbour));
  return rest.substr(0, rest.find_first_not_of(kWordLetters));
}

std::string word_before(std::string_view text, std::size_t begin) {
  if (begin == 0 || text[begin - 1] != ' ') return {};
  const std::size_t length = std::min(begin - 1, kLongestNeighbour);
  const std::string lead = ascii_lower(text.substr(begin - 1 - length, length));
  return lead.substr(lead.find_last_not_of(kWordLetters) + 1);
}

/// An English noun seldom does, and an order such as "See" does.
bool opens_later_sentence(std::string_view text, std::size_t begin) {
  const std::string_view lead = trim(text.substr(0, begin));
  return lead.ends_with('.') && text[begin] >= 'A' && text[begin] <= 'Z';
}

using Tally = std::map<std::string, std::size_t>;

const Tally::value_type& commonest(const Tally& tally) {
  return *std::ranges::max_element(tally, {}, &Tally::value_type::second);
}

}  // namespace

TermUsage read_usage(std::span<const TokenId> words, const Corpus& corpus, std::span<const std::size_t> documents) {
  Tally spellings;
  Tally followers;   // the stop words that come next
  Tally hyphenated;  // those of them that a hyphen joins to it
  std::size_t uses = 0;
  std::size_t verbs = 0;
  for (const std::size_t number : documents) {
    const Document document = corpus[number];
    const std::vector<TokenId> sequence = document.sequence();
    const auto found = std::ranges::search(sequence, words);
    if (found.empty()) continue;
    const auto next = static_cast<std::size_t>(found.end() - sequence.begin());
    const std::vector<Span> spans = document.spans();
    const std::string stored = document.text();
    const std::string_view text = stored;
    const std::size_t begin = spans[next - words.size()].begin;
    const std::size_t end = spans[next - 1].end();
    if (end <= begin || end - begin > 32 * words.size()) continue;
    ++uses;
    ++spellings[std::string(text.substr(begin, end - begin))];
    const std::string after = word_after(text, end);
    if (is_one_of(word_before(text, begin), kBeforeVerbs) || is_one_of(after, kAfterVerbs) ||
        opens_later_sentence(text, begin))
      ++verbs;
    if (after.empty() || (next < spans.size() && spans[next].begin == end + 1)) continue;
    ++followers[after];
    if (text[end] == '-') ++hyphenated[after];
  }
  if (uses == 0) return {};
  Tally forms;
  for (const auto& [spelling, count] : spellings) forms[unicode_lower(printable(spelling))] += count;
  TermUsage usage{commonest(forms).first, uses, commonest(forms).second, ratio(verbs, uses)};
  // No phrase has a stop word, yet "top" is not "top-up".
  if (!hyphenated.empty() && 3 * followers[commonest(hyphenated).first] >= 2 * uses)
    usage.form += "-" + commonest(hyphenated).first;
  return usage;
}

}  // namespace topicsmith
