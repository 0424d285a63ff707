#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// A direction is θ^⅜ over the subject topics at unit length, level after level. Such a root lets a text's minor topics
/// count. An empty document's is zero.
std::vector<float> topic_direction(const Query& query);
std::vector<float> topic_direction(const IndexedCorpus& indexed, std::size_t document);

/// The documents that the blend ranks, read once for all its signals. Scores come in the documents' order.
class Candidates {
 public:
  /// Without `with_topics`, they cannot be scored by topics.
  Candidates(const IndexedCorpus& indexed, std::span<const ScoredDocument> found, bool with_topics,
             const Context& context);

  /// With BM25, a word in the title counts twice.
  [[nodiscard]] std::vector<double> score_words(WordModel model, std::span<const TokenCount> weights,
                                                std::span<const Literal> literals = {}) const;
  /// The sum of the weights of the tokens that each has.
  [[nodiscard]] std::vector<double> weight_present(std::span<const TokenCount> weights) const;
  /// The cosine with a direction, as a mean over the levels.
  [[nodiscard]] std::vector<double> score_topics(std::span<const float> direction) const;
  /// By how much their closeness() to a vector exceeds an average passage's. It is 0 for one without vectors.
  [[nodiscard]] std::vector<double> score_vectors(std::span<const float> vector) const;
  [[nodiscard]] std::span<const std::span<const TokenId>> sequences() const { return sequences_; }

 private:
  const IndexedCorpus& indexed_;
  std::vector<std::size_t> documents_;
  std::vector<std::vector<TokenCount>> counts_;
  std::vector<std::span<const TokenId>> sequences_;
  std::vector<std::span<const TokenId>> titles_;
  std::vector<std::vector<float>> directions_;
  std::vector<VectorsView> vectors_;
};

}  // namespace topicsmith
