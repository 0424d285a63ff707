#pragma once

#include <cstdint>

#include "topicsmith/model/sample.h"

namespace topicsmith {

inline constexpr std::size_t kMinRank = 40;   // of the axes, which are twice the topics
inline constexpr std::size_t kMaxRank = 200;  // the rotation's cost grows with the square of it

/// Topics from clusters of documents, which change little with the seed or with a part of the corpus:
///  1. With the TF-IDF matrix X ≈ U Σ Vᵀ, a document is its row of U Σ at unit length, on max(2T, 40) axes.
///  2. Four times, each row becomes the mean of its neighbours' rows. This makes the gain: a text of ten words says
///     little, and its neighbours say the rest. The graph's own eigenvectors were worse than no graph on half the
///     corpora.
///  3. Varimax turns the T strongest axes of the result until each document lies near one, which gives k-means its
///     first clusters. From random documents, as with more topics than axes, k-means is as good but less stable.
/// Then n_wt = Σ_d n_dw over the documents of cluster t.
///
/// With sentence vectors, a document in step 1 is [v, 0.6 word_weight · that row]; see VectorNeighbours.
class SpectralStart {
 public:
  /// Embeds the sample, which must outlive it, for up to `max_topics` topics.
  SpectralStart(const Sample& sample, std::size_t max_topics, std::uint64_t seed, const Context& context);

  /// The sample's rows × topics, not normalised.
  [[nodiscard]] Matrix<float> word_counts(std::size_t topics, const Context& context) const;

  /// The sample's documents × topics: the weights with which their counts make those.
  [[nodiscard]] SparseMatrix memberships(std::size_t topics, const Context& context) const;
  /// The cluster of each of the sample's documents, by k-means from random ones. So another seed gives others.
  [[nodiscard]] std::vector<std::size_t> clusters(std::size_t count, std::uint64_t seed, const Context& context) const;

  /// The documents at unit length, on the axes that so many topics need, each drawn towards its neighbours.
  [[nodiscard]] Matrix<float> smoothed(std::size_t topics, const Context& context) const;

  /// Documents × documents; see neighbour_graph.
  [[nodiscard]] const SparseMatrix& neighbours() const { return neighbours_; }

 private:
  [[nodiscard]] std::vector<std::size_t> steady_clusters(std::size_t count, const Context& context) const;

  /// Before they are drawn towards their neighbours.
  [[nodiscard]] Matrix<float> own_points(std::size_t topics, const Context& context) const;

  const Sample& sample_;
  std::uint64_t seed_;
  Matrix<float> axes_;  // documents × rank: U Σ
  SparseMatrix neighbours_;
  float word_weight_ = 1;  // see VectorNeighbours
};

/// Documents × topics, with each document wholly in the topic given for it, or in none if that is not below `topics`.
SparseMatrix hard_memberships(std::span<const std::size_t> chosen, std::size_t topics);

/// The sample's rows × topics: Σ_d n_dw share_dt over its documents, for words and landmarks.
Matrix<float> member_counts(const Sample& sample, const SparseMatrix& shares, std::size_t topics);

/// Each empty one of `count` clusters takes a text from one that has several, or all such would stay alike.
void fill_empty_clusters(std::span<std::size_t> clusters, std::size_t count, const SparseMatrix& texts,
                         std::uint64_t seed);

}  // namespace topicsmith
