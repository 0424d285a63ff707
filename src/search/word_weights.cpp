#include "topicsmith/search/word_weights.h"

#include <numeric>

#include "topicsmith/base/context.h"

namespace topicsmith {

const std::array<float, 64> kDampedCounts = [] {
  std::array<float, 64> table{};
  for (std::size_t n = 0; n < table.size(); ++n) table[n] = static_cast<float>(damp(static_cast<double>(n)));
  return table;
}();

void set_length_terms(std::span<const float> lengths, std::span<ByWordModel> documents) {
  const double mean = ratio(std::accumulate(lengths.begin(), lengths.end(), 0.0), lengths.size());
  for (std::size_t d = 0; d < lengths.size(); ++d)
    documents[d][0] = kBm25K1 * (1 - kBm25B + kBm25B * static_cast<float>(ratio(lengths[d], mean)));
}

WordWeights::WordWeights(const Vocabulary& vocabulary, std::size_t documents)
    : vocabulary_(vocabulary),
      documents_(static_cast<double>(documents)),
      phrases_(vocabulary.find_modality(kPhraseModality)),
      signed_idfs_(vocabulary.size()) {}

float WordWeights::work_out_idf(TokenId token) const {
  const auto value = static_cast<float>((vocabulary_.stats(token).df > 1 ? 1 : -1) * idf(WordModel::kTfIdf, token));
  signed_idfs_[token].store(value, std::memory_order_relaxed);
  return value;
}

double WordWeights::idf(WordModel model, TokenId token) const {
  const double scale = is_phrase(token) ? 0.3 : 1;
  const auto df = static_cast<double>(vocabulary_.stats(token).df);
  if (model == WordModel::kBm25) return scale * bm25_idf(df);
  return std::sqrt(scale) * (1 + std::log((1 + documents_) / (1 + df)));
}

std::pair<float, float> WordWeights::measure(const Document& document) const {
  std::vector<TokenCount> cells;
  document.all_counts(cells);
  double length = 0;
  double squares = 0;
  for (const auto [token, count] : cells) {
    const double weight = double{damp_quickly(count)} * std::abs(signed_idf(token));
    length += is_phrase(token) ? 0 : count;
    squares += weight * weight;
  }
  return {static_cast<float>(length), static_cast<float>(std::min(ratio(1, std::sqrt(squares)), 1e30))};
}

std::vector<TokenCount> WordWeights::weigh_query(WordModel model, std::span<const TokenCount> counts) const {
  std::vector<TokenCount> weights;
  double squares = 0;
  for (const auto [token, count] : counts) {
    const double rarity = idf(model, token);
    const double own = rarity * (model == WordModel::kBm25 ? count : damp(count));
    squares += own * own;
    weights.push_back({token, static_cast<float>(model == WordModel::kBm25 ? own : own * rarity)});
  }
  if (model == WordModel::kBm25) return weights;
  for (TokenCount& weight : weights) weight.count = static_cast<float>(ratio(weight.count, std::sqrt(squares)));
  return weights;
}

}  // namespace topicsmith
