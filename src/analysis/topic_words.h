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

struct RankedTerm {
  std::string word;
  double weight = 0;     // p(w|t)
  double frequency = 0;  // p(w)
};

/// Of some rows of a topic's φ, those among the first 20 by λ ln p(w|t) + (1 − λ) ln(p(w|t) / p(w)) for any λ in tenths
/// (Sievert and Shirley, 2014). So a page can rank them for each λ itself.
std::vector<RankedTerm> relevant_terms(std::span<const float> phi, const Dictionary& dictionary, Range rows);

}  // namespace topicsmith
