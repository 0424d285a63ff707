#include "topicsmith/analysis/topic_words.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace topicsmith {

std::vector<WeightedWord> as_words(std::span<const WeightedToken> tokens, const Dictionary& dictionary) {
  std::vector<WeightedWord> words;
  for (const WeightedToken& token : tokens) words.push_back({dictionary.tokens()[token.row].form, token.weight});
  return words;
}

std::vector<RankedTerm> relevant_terms(std::span<const float> phi, const Dictionary& dictionary, Range rows) {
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
  for (const std::size_t w : chosen) terms.push_back({dictionary.tokens()[w].form, phi[w], dictionary.frequency(w)});
  return terms;
}

}  // namespace topicsmith
