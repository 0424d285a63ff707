#include "topicsmith/search/wording_pattern.h"

#include <algorithm>

#include "topicsmith/text/text_words.h"

namespace topicsmith {

WordPattern WordPattern::of(std::string_view word, Match match) {
  return {std::string(without_acronym_mark(text_key(word))), match};
}

bool WordPattern::fits(std::string_view word_key) const {
  if (match == Match::kPrefix) return word_key.starts_with(key);
  return without_acronym_mark(word_key) == key && (match == Match::kWord || word_key.size() > key.size());
}

WordingPattern wording_pattern(std::string_view text) {
  WordingPattern pattern;
  for_each_text_word(text, [&](std::string_view word) {
    const std::string_view after(word.end(), text.end());
    pattern.push_back(
        WordPattern::of(word, after.starts_with('*') ? WordPattern::Match::kPrefix : WordPattern::Match::kWord));
  });
  return pattern;
}

WordingScan::WordingScan(std::string_view text, std::size_t title_bytes) {
  const auto add = [&](std::string_view word) {
    spans_.push_back({static_cast<std::uint32_t>(word.data() - text.data()), static_cast<std::uint32_t>(word.size())});
    keys_.push_back(text_key(word));
  };
  for_each_text_word(text.substr(0, title_bytes), add);
  title_words_ = keys_.size();
  for_each_text_word(text.substr(title_bytes), add);
}

std::vector<Span> WordingScan::find(const WordingPattern& pattern) const {
  std::vector<Span> found;
  for (std::size_t first = 0, end = pattern.size(); first < end && end <= keys_.size(); ++first, ++end) {
    if ((first >= title_words_ || end <= title_words_) &&
        std::ranges::equal(pattern, std::span(keys_).subspan(first, pattern.size()), &WordPattern::fits))
      found.push_back({spans_[first].begin, static_cast<std::uint32_t>(spans_[end - 1].end() - spans_[first].begin)});
  }
  return found;
}

}  // namespace topicsmith
