#include "topicsmith/search/feedback.h"

#include <cmath>

#include "topicsmith/search/candidates.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith {
namespace {

constexpr std::size_t kFeedbackDocuments = 5;
constexpr std::size_t kFeedbackTerms = 64;

/// The documents to be like weigh 1 together, and those to be unlike −1. A hit weighs less the further it is behind.
std::vector<ScoredDocument> weigh_examples(std::vector<ScoredDocument> chosen, std::span<const std::size_t> relevant,
                                           std::span<const std::size_t> irrelevant) {
  keep_best(chosen, relevant.empty() ? kFeedbackDocuments : 0);
  const double top = chosen.empty() ? 0 : chosen.front().score;
  for (ScoredDocument& example : chosen) example.score = std::exp(2 * ratio(example.score - top, top));
  for (const std::size_t document : relevant) chosen.push_back({document, 1});
  double total = 0;
  for (const ScoredDocument& example : chosen) total += example.score;
  for (ScoredDocument& example : chosen) example.score /= total;
  for (const std::size_t document : irrelevant) chosen.push_back({document, ratio(-1, irrelevant.size())});
  return chosen;
}

/// The query's side of a cosine with a document's most telling words.
std::vector<TokenCount> telling_words(const IndexedCorpus& indexed, std::size_t document) {
  std::vector<TokenCount> cells;
  indexed.corpus[document].all_counts(cells);
  std::erase_if(cells, [&](const TokenCount& cell) { return indexed.vocabulary[cell.token].df < 2; });
  std::vector<ScoredDocument> ranked;  // of cells
  for (const auto [token, count] : cells)
    ranked.push_back({ranked.size(), damp(count) * indexed.words.weights().idf(WordModel::kTfIdf, token)});
  keep_best(ranked, kFeedbackTerms);
  std::vector<TokenCount> kept;
  for (const ScoredDocument& cell : ranked) kept.push_back(cells[cell.document]);
  return indexed.words.weights().weigh_query(WordModel::kTfIdf, kept);
}

}  // namespace

Feedback gather_feedback(const IndexedCorpus& indexed, std::vector<ScoredDocument> hits,
                         std::span<const std::size_t> relevant, std::span<const std::size_t> irrelevant) {
  Feedback feedback;
  for (const auto [document, weight] : weigh_examples(std::move(hits), relevant, irrelevant)) {
    for (const auto [token, own] : telling_words(indexed, document))
      feedback.words.push_back({token, static_cast<float>(weight * own)});
    add_vector(topic_direction(indexed, document), weight, feedback.direction);
    add_vector(centred(whole_vector(indexed.corpus[document].vectors()), indexed.corpus), weight, feedback.vector);
  }
  return feedback;
}

}  // namespace topicsmith
