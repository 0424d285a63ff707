#include "topicsmith/analysis/topic_words.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "topicsmith/base/strings.h"

namespace topicsmith {

std::vector<WeightedWord> as_words(std::span<const WeightedToken> tokens, const Dictionary& dictionary) {
  std::vector<WeightedWord> words;
  for (const WeightedToken& token : tokens)
    words.push_back({std::string(dictionary.tokens()[token.row].form), token.weight});
  return words;
}

bool is_own_term(const Level& level, std::size_t topic, const Dictionary& dictionary, std::size_t row) {
  const Vocabulary& tokens = dictionary.tokens();
  if (level.topics[topic].background || tokens.modalities()[tokens[row].modality] != kPhraseModality) return true;
  PhiReader phi(level.phi);
  return std::ranges::any_of(split(tokens[row].key), [&](std::string_view key) {
    const std::optional<TokenId> word = dictionary.find(kTextModality, key);
    return !word || phi[*word][topic] > dictionary.frequency(*word);
  });
}

std::vector<RankedTerm> relevant_terms(std::span<const float> phi, const Dictionary& dictionary, Range rows,
                                       FunctionRef<bool(std::size_t row)> is_wanted) {
  constexpr std::ptrdiff_t kShown = 20;
  struct Candidate {
    std::size_t row;
    double log_weight;
    double log_frequency;
  };
  std::vector<Candidate> candidates;
  for (std::size_t w = rows.begin; w < rows.end; ++w) {
    if (phi[w] > dictionary.frequency(w) / 4)
      candidates.push_back({w, std::log(phi[w]), std::log(dictionary.frequency(w))});
  }
  std::set<std::size_t> chosen;
  const auto end = candidates.begin() + std::min(kShown, std::ssize(candidates));
  for (int tenths = 0; tenths <= 10; ++tenths) {
    std::ranges::partial_sort(candidates, end, {}, [&](const Candidate& c) {
      return std::pair(tenths * c.log_frequency / 10 - c.log_weight, c.row);
    });
    for (const Candidate& candidate : std::span(candidates.begin(), end)) chosen.insert(candidate.row);
  }
  std::vector<RankedTerm> terms;
  for (const std::size_t w : chosen) {
    if (is_wanted(w)) terms.push_back({std::string(dictionary.tokens()[w].form), phi[w], dictionary.frequency(w)});
  }
  return terms;
}

}  // namespace topicsmith
