#pragma once

#include "topicsmith/curation/draft.h"
#include "topicsmith/measures/matching.h"

namespace topicsmith {

/// Two topics nearer than this are the same one.
inline constexpr double kSameTopic = 0.5;
/// A retrained topic nearer than this keeps its id. Training moves a topic further than two runs lie apart.
inline constexpr double kStillTheSame = 0.6;
/// Topics are compared so many at a time, so that training's memory budget need not hold a copy of a level.
inline constexpr std::size_t kDraftsAtOnce = 32;

/// Gives a topic's kernel: its words with φ_wt > 1/W, ascending. A background or dead topic has none.
class KernelFinder {
 public:
  explicit KernelFinder(const Dictionary& dictionary);

  /// It reads the topic's excess, and the words that are so common that its floor alone is enough.
  [[nodiscard]] std::vector<WeightedToken> operator()(const Draft& topic) const;

 private:
  std::vector<float> frequencies_;  // by word
  std::vector<float> most_after_;   // the largest of those from each word on; the commonest mostly come first
};

TopWordLists kernels_of(std::span<const Draft> topics, const Dictionary& dictionary);

/// TopicBank's distance ρ: 1 − Σ min / Σ max over the kernels. It is 1 for a topic with no kernel.
inline Matrix<double> kernel_distances(std::span<const Draft> rows, std::span<const Draft> columns,
                                       const Dictionary& dictionary) {
  return jaccard_distances(kernels_of(rows, dictionary), kernels_of(columns, dictionary));
}

/// The column of each row in the best one-to-one matching of the pairs that are nearer than `limit`.
std::vector<std::optional<std::size_t>> match_within(MatrixView<const double> distances, double limit);

/// Moves the marks to a model that has just been stored as `part`, where it has their very topics, or for a person's
/// marks a like topic of the same id. It notes which of its other topics look like marked ones. What a score called
/// good is forgotten once no model version has it. `marked` has the topic of each mark, in the model's terms.
void follow_model(Ledger& ledger, std::span<const std::optional<Draft>> marked, const Model& model, std::int64_t part);

}  // namespace topicsmith
