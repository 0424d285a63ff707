#pragma once

#include <span>
#include <string>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

struct WeightedWord {
  std::string word;
  double weight = 0;
};

std::vector<WeightedWord> as_words(std::span<const WeightedToken> tokens, const Dictionary& dictionary);

/// False of a phrase none of whose words is likelier in the topic than in the corpus. A topic without phrases still has
/// a distribution over them all, which means nothing.
bool is_own_term(const Level& level, std::size_t topic, const Dictionary& dictionary, std::size_t row);

struct RankedTerm {
  std::string word;
  double weight = 0;     // p(w|t)
  double frequency = 0;  // p(w)
};

/// Of some rows of a topic's φ, those among the first 20 by λ ln p(w|t) + (1 − λ) ln(p(w|t) / p(w)) for any λ in tenths
/// (Sievert and Shirley, 2014). So a page can rank them for each λ itself.
std::vector<RankedTerm> relevant_terms(std::span<const float> phi, const Dictionary& dictionary, Range rows,
                                       FunctionRef<bool(std::size_t row)> is_wanted);

}  // namespace topicsmith
