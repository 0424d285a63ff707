#include "topicsmith/model/naming.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

constexpr std::size_t kCandidates = 30;
constexpr std::size_t kTerms = 3;
constexpr std::size_t kShortName = 22;  // characters; a name this long takes no third term
constexpr double kPhraseBonus = 2.5;    // a phrase is rarer than its words, and says more

}  // namespace

std::vector<std::vector<TokenId>> rank_terms(const Level& level, const Dictionary& dictionary) {
  std::vector<std::vector<std::pair<double, TokenId>>> scored(level.topics.size());
  PhiReader phi(level.phi);
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    if (m > 0 && dictionary.tokens().modalities()[m] != kPhraseModality) continue;
    const auto tops = top_tokens(level.phi, dictionary.rows(m), kCandidates);
    for (std::size_t t = 0; t < tops.size(); ++t) {
      if (!level.topics[t].name.empty() && !level.topics[t].provisional_name) continue;
      for (const auto [row, weight] : tops[t]) {
        if (weight < dictionary.frequency(row) / 2) continue;  // it is there only by smoothing
        const double own = topic_given_token(phi[row], level.topics)[t];
        scored[t].emplace_back(weight * dictionary.total(m) * (m > 0 ? kPhraseBonus : 1) * std::sqrt(own), row);
      }
    }
  }
  std::vector<std::vector<TokenId>> ranked;
  for (auto& terms : scored) {
    std::ranges::stable_sort(terms, std::greater(), &std::pair<double, TokenId>::first);
    std::vector<TokenId>& rows = ranked.emplace_back();
    for (const auto& [score, row] : terms) rows.push_back(row);
  }
  return ranked;
}

bool share_a_word(std::string_view key, std::string_view other) {
  return std::ranges::any_of(split(key), [&](std::string_view word) {
    return std::ranges::any_of(split(other), [&](std::string_view stem) {
      const bool long_enough = std::min(characters_in(word), characters_in(stem)) >= 5;
      return word == stem || (long_enough && (word.starts_with(stem) || stem.starts_with(word)));
    });
  });
}

bool has_room_for_term(std::span<const std::string> forms) {
  return forms.size() < 2 || (forms.size() < kTerms && characters_in(join(forms)) < kShortName);
}

void TopicNamer::name_topics(Level& level) {
  const std::vector<std::vector<TokenId>> ranked = rank_terms(level, dictionary_);
  std::vector<std::size_t> order(level.topics.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t t) { return level.topics[t].mass; });
  for (const std::size_t t : order) {
    Topic& topic = level.topics[t];
    if (!topic.name.empty()) continue;
    topic.name = choose_name(ranked[t], topic);
    topic.provisional_name = true;
  }
}

std::string TopicNamer::choose_name(std::span<const TokenId> candidates, const Topic& topic) {
  const Vocabulary& tokens = dictionary_.tokens();
  std::vector<TokenId> terms;
  std::vector<std::string> forms;
  const auto claim = [&] { return !names_.contains(join(forms)) && taken_.emplace(terms.begin(), terms.end()).second; };
  for (const TokenId row : candidates) {
    if (std::ranges::any_of(terms, [&](TokenId term) { return share_a_word(tokens[term].key, tokens[row].key); })) {
      continue;
    }
    terms.push_back(row);
    forms.emplace_back(tokens[row].form);
    if (has_room_for_term(forms)) continue;
    if (claim()) return join(forms);
    terms.pop_back();
    forms.pop_back();
  }
  if (!terms.empty() && claim()) return join(forms);
  forms.push_back(topic.id);
  return join(forms);
}

}  // namespace topicsmith
