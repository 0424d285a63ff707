#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// The documents that the blend ranks, read once for all its signals. Scores come in the documents' order.
class Candidates {
 public:
  Candidates(const IndexedCorpus& indexed, std::span<const ScoredDocument> found, const Context& context);

  [[nodiscard]] std::size_t size() const { return documents_.size(); }
  [[nodiscard]] std::size_t document(std::size_t i) const { return documents_[i]; }
  [[nodiscard]] std::span<const TokenCount> counts(std::size_t i) const { return counts_[i]; }
  [[nodiscard]] std::span<const std::vector<TokenId>> sequences() const { return sequences_; }

  /// By TF-IDF, with the query's side of it.
  [[nodiscard]] std::vector<double> score_words(std::span<const TokenCount> weights) const;
  /// The cosine of θ^⅜ over the subject topics, as a mean over the levels. Such a root lets a text's minor topics
  /// count. It is 0 for an empty document, and so is the next.
  [[nodiscard]] std::vector<double> score_topics(std::span<const std::vector<float>> shares) const;
  /// The share of each that lies in the active topics, as a mean over the levels.
  [[nodiscard]] std::vector<double> share_in(std::span<const std::vector<float>> active) const;
  /// By how much their closeness() to a vector exceeds an average passage's. It is 0 for one without vectors.
  [[nodiscard]] std::vector<double> score_vectors(std::span<const float> vector) const;

 private:
  const IndexedCorpus& indexed_;
  std::vector<std::size_t> documents_;
  std::vector<std::vector<TokenCount>> counts_;
  std::vector<std::vector<TokenId>> sequences_;
  std::vector<VectorsView> vectors_;
  std::vector<std::vector<ThetaEntries>> thetas_;  // by level, over its subject topics
};

}  // namespace topicsmith
