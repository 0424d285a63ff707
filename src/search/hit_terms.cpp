#include "topicsmith/search/hit_terms.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/strings.h"

namespace topicsmith {

HitTerms::HitTerms(const IndexedCorpus& indexed, std::span<const std::size_t> documents) {
  constexpr std::size_t kMostCells = 256;  // a long document's commonest tokens stand for it
  constexpr std::uint32_t kLeftOut = ~std::uint32_t{0};
  SparseMatrix all;  // hits × tokens, numbered in order of arrival
  std::vector<Term> seen;
  KeyMap<std::uint32_t> numbers(8192);
  std::vector<TokenCount> cells;
  for (const std::size_t document : documents) {
    indexed.corpus[document].all_counts(cells);
    if (cells.size() > kMostCells) {
      std::ranges::nth_element(cells, cells.begin() + kMostCells, std::greater(),
                               [](const TokenCount& cell) { return std::pair(cell.count, cell.token); });
      cells.resize(kMostCells);
    }
    for (const auto [token, count] : cells) {
      const auto [entry, is_new] = numbers.emplace(token, static_cast<std::uint32_t>(seen.size()));
      ++(is_new ? seen.emplace_back(Term{token, 0, 0, false}) : seen[entry->second]).hits;
      all.add(entry->second, count);
    }
    all.end_row();
  }

  const auto words = indexed.vocabulary.find_modality(indexed.model.dictionary.tokens().modalities()[0]);
  const auto phrases = indexed.vocabulary.find_modality(kPhraseModality);
  std::vector<std::uint32_t> columns(seen.size(), kLeftOut);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (seen[i].hits < 2) continue;
    const TokenStats& about = indexed.vocabulary.stats(seen[i].token);
    if (about.modality != words && about.modality != phrases) continue;
    columns[i] = static_cast<std::uint32_t>(terms.size());
    terms.push_back({seen[i].token, seen[i].hits, static_cast<float>(ratio(about.df + 2, indexed.corpus.size() + 2)),
                     about.modality == phrases});
  }
  for (std::size_t hit = 0; hit < all.rows(); ++hit) {
    for (std::size_t cell = all.offsets[hit]; cell < all.offsets[hit + 1]; ++cell) {
      const std::uint32_t column = columns[all.columns[cell]];
      if (column != kLeftOut) counts.add(column, damp_quickly(all.values[cell]));
    }
    counts.end_row();
  }
}

void FreshTerms::take(TokenId token) {
  for (const std::string_view key : split(vocabulary_[token].key, " ")) taken_.insert(key);
}

std::vector<std::string> FreshTerms::take_best(std::vector<ScoredDocument> tokens, std::size_t count) {
  keep_best(tokens, 10 * count);
  std::vector<std::string> forms;
  for (std::size_t i = 0; i < tokens.size() && forms.size() < count; ++i) {
    const Token& token = vocabulary_[tokens[i].document];
    const std::vector<std::string_view> keys = split(token.key, " ");
    const auto is_taken = [&](std::string_view key) { return taken_.contains(key); };
    if (std::ranges::count_if(keys, is_taken) >= std::min(overlap_, std::ssize(keys))) continue;
    forms.emplace_back(token.form);
    taken_.insert(keys.begin(), keys.end());
  }
  return forms;
}

std::vector<std::string> key_terms(const Vocabulary& vocabulary, const Query& query, const HitTerms& hits) {
  constexpr std::size_t kFirstHits = 20;
  constexpr double kPhraseBonus = 1.3;
  const std::size_t first = std::min(kFirstHits, hits.counts.rows());
  std::vector<std::pair<double, double>> tallies(hits.terms.size());  // the hits that have it, and its count in them
  for (std::size_t cell = 0; cell < hits.counts.offsets[first]; ++cell) {
    auto& [having, count] = tallies[hits.counts.columns[cell]];
    having += 1;
    count += hits.counts.values[cell];
  }
  const WeightedTerms asked(query.counts);
  std::vector<ScoredDocument> tokens;
  for (std::size_t w = 0; w < tallies.size(); ++w) {
    const auto [having, count] = tallies[w];
    const HitTerms::Term& term = hits.terms[w];
    const double lift = ratio(having, first) / term.frequency;
    if (having >= 2 && lift > 2 && asked[term.token] == 0)
      tokens.push_back({term.token, std::sqrt(having * count) * std::log(lift) * (term.is_phrase ? kPhraseBonus : 1)});
  }
  return FreshTerms(vocabulary, 2).take_best(std::move(tokens), 12);
}

}  // namespace topicsmith
