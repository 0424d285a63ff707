#include "topicsmith/text/stop_phrases.h"

namespace topicsmith {

// Each start of a phrase is listed too, from the empty one, so that a search can stop at once.
std::vector<Lexicon::Entry> stop_phrase_entries(std::span<const std::string> words, Normalizer& normalizer) {
  std::vector<Lexicon::Entry> entries;
  std::string key;
  for (const std::string& word : words) {
    entries.push_back({Lexicon::Kind::kPhraseStart, key});
    key += normalizer.plain_stem(word) + " ";
  }
  entries.push_back({Lexicon::Kind::kStopPhrase, key});
  return entries;
}

std::vector<Range> find_stop_phrases(std::string_view text, const Lexicon& lexicon, WordSplitter& splitter,
                                     Normalizer& normalizer) {
  if (!lexicon.find(Lexicon::Kind::kPhraseStart, "")) return {};
  std::vector<std::pair<Range, std::string>> words;
  splitter.split(text, [&](std::string_view word) {
    const auto begin = static_cast<std::size_t>(word.data() - text.data());
    words.emplace_back(Range{begin, begin + word.size()}, normalizer.plain_stem(word));
  });
  const auto ends_sentence = [&](std::size_t i) {
    return text.substr(words[i].first.end, words[i + 1].first.begin - words[i].first.end).find_first_of(".!?;") !=
           std::string_view::npos;
  };
  std::vector<Range> found;
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string key;
    for (std::size_t last = first; last < words.size(); ++last) {
      key += words[last].second + " ";
      if (lexicon.find(Lexicon::Kind::kStopPhrase, key))
        found.push_back({words[first].first.begin, words[last].first.end});
      if (!lexicon.find(Lexicon::Kind::kPhraseStart, key) || (last + 1 < words.size() && ends_sentence(last))) break;
    }
  }
  return found;
}

}  // namespace topicsmith
