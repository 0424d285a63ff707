#include "topicsmith/search/word_weights.h"

#include "topicsmith/base/context.h"

namespace topicsmith {

const std::array<float, 64> kDampedCounts = [] {
  std::array<float, 64> table{};
  for (std::size_t n = 0; n < table.size(); ++n) table[n] = static_cast<float>(damp(static_cast<double>(n)));
  return table;
}();

WordWeights::WordWeights(const Vocabulary& vocabulary, std::size_t documents)
    : vocabulary_(vocabulary),
      documents_(static_cast<double>(documents)),
      phrases_(vocabulary.find_modality(kPhraseModality)),
      telling_(vocabulary.size()) {
  for (TokenId token = 0; token < telling_.size(); ++token) {
    if (vocabulary[token].df > 1) telling_[token] = static_cast<float>(idf(WordModel::kTfIdf, token));
  }
}

double WordWeights::idf(WordModel model, TokenId token) const {
  const double scale = is_phrase(token) ? 0.3 : 1;
  const auto df = static_cast<double>(vocabulary_[token].df);
  if (model == WordModel::kBm25) return scale * bm25_idf(df);
  return std::sqrt(scale) * (1 + std::log((1 + documents_) / (1 + df)));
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
