#include "topicsmith/search/shared_runs.h"

#include <cmath>
#include <utility>

#include "topicsmith/base/key_index.h"
#include "topicsmith/base/sparse.h"
#include "topicsmith/search/word_weights.h"

namespace topicsmith {
namespace {

void for_each_run(std::span<const TokenId> tokens, std::size_t words, const auto& visit) {
  for (std::size_t i = words - 1; i < tokens.size(); ++i) {
    const std::uint64_t pair = pair_of(tokens[i - 1], tokens[i]);
    visit(words == 2 ? pair : pair ^ (tokens[i - 2] * 0xd6e8feb86659fd93));
  }
}

}  // namespace

std::vector<double> shared_runs(std::span<const TokenId> query, std::size_t words,
                                std::span<const std::vector<TokenId>> candidates, const Context& context) {
  std::vector<double> scores(candidates.size());
  KeyIndex runs(query.size());
  for_each_run(query, words, [&](std::uint64_t key) { runs.add(key); });
  if (runs.size() == 0) return scores;

  SparseMatrix shared;  // candidates × runs
  std::vector<float> counts(runs.size());
  std::vector<double> df(runs.size());
  for (const std::span<const TokenId> candidate : candidates) {
    context.check();
    for_each_run(candidate, words, [&](std::uint64_t key) {
      if (const auto run = runs.find(key); run && counts[*run]++ == 0) shared.add(*run, 0);
    });
    for (std::size_t cell = shared.offsets.back(); cell < shared.columns.size(); ++cell) {
      shared.values[cell] = damp_quickly(std::exchange(counts[shared.columns[cell]], 0));
      ++df[shared.columns[cell]];
    }
    shared.end_row();
  }

  const auto rarity = [&](double documents) {
    return std::log(static_cast<double>(candidates.size() + 1) / (documents + 0.5));
  };
  std::vector<double> weights;
  for (std::size_t run = 0; run < runs.size(); ++run) weights.push_back(std::pow(rarity(df[run]) / rarity(1), 4));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    for (std::size_t cell = shared.offsets[i]; cell < shared.offsets[i + 1]; ++cell)
      scores[i] += weights[shared.columns[cell]] * shared.values[cell];
    // Nearly all of a text's runs are rare and occur once, so its norm is the root of its length.
    scores[i] = ratio(scores[i], std::sqrt(static_cast<double>(candidates[i].size() * query.size())));
  }
  return scores;
}

}  // namespace topicsmith
