#include "topicsmith/profiles/client_mix.h"

#include <utility>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/e_step.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

TokensByTopic top_shares(MatrixView<const float> values, Range rows, std::size_t count) {
  TokensByTopic tops = top_tokens(values, rows, count);
  for (std::size_t t = 0; t < tops.size(); ++t) {
    double total = 0;
    for (std::size_t row = rows.begin; row < rows.end; ++row) total += values[row][t];
    for (WeightedToken& token : tops[t]) token.weight = static_cast<float>(token.weight / total);
  }
  return tops;
}

}  // namespace

TokensByTopic top_spending(const Profiling& profiling, const Dictionary& dictionary, const Level& level,
                           std::size_t count) {
  const auto& labels = profiling.labels;
  Matrix<float> money(level.phi.dense(dictionary.rows(0).size()));
  for (std::size_t w = 0; w < money.rows(); ++w) {
    const auto facts = labels.find(std::string(dictionary.tokens()[w].key));
    for (float& value : money[w]) value *= facts == labels.end() ? 1 : static_cast<float>(facts->second.money);
  }
  return top_shares(money, dictionary.rows(0), count);
}

std::map<std::size_t, TokensByTopic> attribute_mixes(const Corpus& clients, const Vocabulary& vocabulary,
                                                     const Model& model, const Level& level, std::size_t count) {
  const Dictionary& dictionary = model.dictionary;
  std::map<std::size_t, TokensByTopic> mixes;
  for (std::size_t m = 1; m < dictionary.shown_modalities(); ++m) {
    if (!comes_from_purchases(dictionary.tokens().modalities()[m])) mixes[m];
  }
  if (mixes.empty() || count == 0) return {};

  Counts purchases = Collection(clients, vocabulary, dictionary, {}, {.cached_bytes = 0})
                         .read(spread_sample(clients.size(), 20'000), {});
  const SparseMatrix all = std::exchange(purchases.tokens, {});
  SparseMatrix attributes;
  for (std::size_t row = 0; row < all.rows(); ++row) {
    for (std::size_t cell = all.offsets[row]; cell < all.offsets[row + 1]; ++cell) {
      (mixes.contains(dictionary.tokens()[all.columns[cell]].modality) ? attributes : purchases.tokens)
          .add(all.columns[cell], all.values[cell]);
    }
    attributes.end_row();
    purchases.tokens.end_row();
  }
  const Mixtures mixtures = fit_theta({0, std::move(purchases)}, level.phi, inference_rules(model, level), {});
  const Matrix<float> holders =
      transposed_times(index_columns(attributes), attributes.values, dictionary.size(), mixtures.theta, {});
  for (auto& [modality, tops] : mixes) tops = top_shares(holders, dictionary.rows(modality), count);
  return mixes;
}

}  // namespace topicsmith
