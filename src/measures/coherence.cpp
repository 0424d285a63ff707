#include "topicsmith/measures/coherence.h"

#include <algorithm>
#include <cmath>

namespace topicsmith {
namespace {

constexpr double kEpsilon = 1e-12;

double share(const PairCounts& counts, std::size_t u, std::size_t v) {
  return ratio(counts.together(u, v), counts.contexts);
}

double pmi(const PairCounts& counts, std::size_t u, std::size_t v) {
  return std::log((share(counts, u, v) + kEpsilon) / (share(counts, u, u) * share(counts, v, v)));
}

/// For words that are in every context the formula gives −1, where its limit is 1.
double normalized_pmi(const PairCounts& counts, std::size_t u, std::size_t v) {
  return share(counts, u, v) == 1 ? 1 : pmi(counts, u, v) / -std::log(share(counts, u, v) + kEpsilon);
}

std::vector<std::size_t> seen_words(const PairCounts& counts) {
  std::vector<std::size_t> words;
  for (std::size_t u = 0; u < counts.words; ++u) {
    if (counts.together(u, u) > 0) words.push_back(u);
  }
  return words;
}

/// `term(u, v)` gets the higher-ranked word second.
TopicValue mean_over_pairs(const PairCounts& counts, const auto& term) {
  const std::vector<std::size_t> words = seen_words(counts);
  if (words.size() < 2) return std::nullopt;
  double sum = 0;
  for (std::size_t i = 1; i < words.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) sum += term(words[i], words[j]);
  }
  return ratio(2 * sum, words.size() * (words.size() - 1));
}

}  // namespace

TopicValue newman(const PairCounts& counts) {
  return mean_over_pairs(counts, [&](std::size_t u, std::size_t v) { return pmi(counts, u, v); });
}

TopicValue mean_npmi(const PairCounts& counts) {
  return mean_over_pairs(counts, [&](std::size_t u, std::size_t v) { return normalized_pmi(counts, u, v); });
}

TopicValue umass(const PairCounts& counts) {
  return mean_over_pairs(counts, [&](std::size_t u, std::size_t v) {
    return std::log((share(counts, u, v) + kEpsilon) / share(counts, v, v));
  });
}

TopicValue mimno(const PairCounts& counts) {
  const auto words = static_cast<double>(seen_words(counts).size());
  return mean_over_pairs(counts, [&](std::size_t u, std::size_t v) {
    return words * (words - 1) / 2 * std::log((counts.together(u, v) + 1) / counts.together(v, v));
  });
}

TopicValue mean_ppmi(const PairCounts& counts) {
  return mean_over_pairs(counts, [&](std::size_t u, std::size_t v) {
    return std::max(0.0, std::log((static_cast<double>(counts.contexts) * counts.together(u, v) + 0.01) /
                                  (counts.together(u, u) * counts.together(v, v) + 0.01)));
  });
}

TopicValue c_v(const PairCounts& counts) {
  const std::vector<std::size_t> words = seen_words(counts);
  if (words.size() < 2) return std::nullopt;
  std::vector<double> sum(counts.words);
  for (const std::size_t u : words) {
    for (const std::size_t v : words) sum[v] += normalized_pmi(counts, u, v);
  }
  double cosines = 0;
  for (const std::size_t u : words) {
    double product = 0;
    double own = 0;
    double all = 0;
    for (const std::size_t v : words) {
      const double value = normalized_pmi(counts, u, v);
      product += value * sum[v];
      own += value * value;
      all += sum[v] * sum[v];
    }
    cosines += ratio(product, std::sqrt(own * all));
  }
  return ratio(cosines, words.size());
}

}  // namespace topicsmith
