#include "topicsmith/search/key_terms.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "topicsmith/base/strings.h"

namespace topicsmith {

std::vector<TokenId> key_terms(const IndexedCorpus& indexed, const Query& query, std::span<const std::size_t> hits,
                               std::size_t count) {
  constexpr double kPhraseBonus = 1.3;
  std::map<TokenId, std::pair<double, double>> found;  // the hits that have it, and its damped count in them
  std::vector<TokenCount> cells;
  for (const std::size_t document : hits) {
    indexed.corpus[document].all_counts(cells);
    for (const auto [token, own] : cells) found[token] = {found[token].first + 1, found[token].second + damp(own)};
  }
  for (const TokenCount& cell : query.counts) found.erase(cell.token);

  const auto phrases = indexed.vocabulary.find_modality(kPhraseModality);
  const std::string& words = indexed.model.dictionary.tokens().modalities()[0];
  std::vector<ScoredDocument> ranked;  // of tokens
  for (const auto& [token, tally] : found) {
    const Token& about = indexed.vocabulary[token];
    const bool is_term = about.modality == phrases || indexed.vocabulary.modalities()[about.modality] == words;
    const double lift = ratio(tally.first, hits.size()) / ratio(about.df + 2, indexed.corpus.size());
    if (is_term && tally.first >= 2 && lift > 2) {
      ranked.push_back({token, std::sqrt(tally.first * tally.second) * std::log(lift) *
                                   (about.modality == phrases ? kPhraseBonus : 1)});
    }
  }
  keep_best(ranked, 10 * count);
  std::vector<TokenId> terms;
  std::set<std::string_view> taken;
  for (const ScoredDocument& candidate : ranked) {
    const std::vector<std::string_view> keys = split(indexed.vocabulary[candidate.document].key, " ");
    const auto is_taken = [&](std::string_view key) { return taken.contains(key); };
    if (terms.size() == count || std::ranges::count_if(keys, is_taken) >= std::min<std::ptrdiff_t>(2, std::ssize(keys)))
      continue;
    terms.push_back(static_cast<TokenId>(candidate.document));
    taken.insert(keys.begin(), keys.end());
  }
  return terms;
}

}  // namespace topicsmith
