#pragma once

#include <cstdint>

#include "topicsmith/model/sample.h"

namespace topicsmith {

/// Topics from the leading singular vectors of the TF-IDF matrix. These change little with the seed or with a part of
/// the corpus, which is what makes the topics stable. With X ≈ U Σ Vᵀ, a document is its row of U at unit length.
/// Varimax turns the first T axes so that each document lies near one, and its share of topic t is max(0, u_dt)³.
/// With more topics than axes, k-means groups the documents instead. Either way, n_wt = Σ_d n_dw share_dt.
class SpectralStart {
 public:
  /// Embeds the sample, which must outlive it, for up to `max_topics` topics.
  SpectralStart(const Sample& sample, std::size_t max_topics, std::uint64_t seed, const Context& context);

  /// words × topics, not normalised. Where the corpus has too few different documents, some columns are zeros.
  [[nodiscard]] Matrix<float> word_counts(std::size_t topics, const Context& context) const;

  /// The sample's documents × topics: the weights with which their counts make those.
  [[nodiscard]] SparseMatrix memberships(std::size_t topics, const Context& context) const;
  /// The cluster of each of the sample's documents, by k-means from random ones. So another seed gives others.
  [[nodiscard]] std::vector<std::size_t> clusters(std::size_t count, std::uint64_t seed, const Context& context) const;

 private:
  [[nodiscard]] bool has_axes_for(std::size_t topics) const;
  /// The documents on the first axes, at unit length.
  [[nodiscard]] Matrix<float> directions(std::size_t axes) const;

  const Sample& sample_;
  std::uint64_t seed_;
  Matrix<float> embedding_;  // documents × rank: the left singular vectors
};

/// Documents × topics, with each document wholly in the topic given for it, or in none if that is not below `topics`.
SparseMatrix hard_memberships(std::span<const std::size_t> chosen, std::size_t topics);

/// words × topics: Σ_d n_dw share_dt over the sample's documents.
Matrix<float> member_counts(const Sample& sample, const SparseMatrix& shares, std::size_t topics);

}  // namespace topicsmith
