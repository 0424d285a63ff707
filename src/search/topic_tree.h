#pragma once

#include <optional>
#include <span>
#include <vector>

#include "topicsmith/search/main_topic.h"

namespace topicsmith {

/// The hierarchy as it is shown: each subject topic stands under its strongest parent. The subject topics of the finest
/// level are the leaves, and whatever is said of a broader topic is the sum over its leaves, so the levels agree.
class TopicTree {
 public:
  explicit TopicTree(const Model& model);

  [[nodiscard]] std::size_t leaves() const { return subjects_.back(); }
  [[nodiscard]] std::size_t subjects(std::size_t level) const { return subjects_[level]; }
  /// The topic of that level over a leaf; at the finest level, the leaf itself. A dead leaf may have none.
  [[nodiscard]] std::optional<std::size_t> above(std::size_t leaf, std::size_t level) const {
    return above_[level][leaf];
  }
  [[nodiscard]] std::optional<std::size_t> above(MainTopic main, std::size_t level) const {
    return main.exists() ? above(static_cast<std::size_t>(main.leaf), level) : std::nullopt;
  }
  /// For each subject topic of the level, the sum of its leaves' values.
  [[nodiscard]] std::vector<double> sums(std::span<const double> by_leaf, std::size_t level) const;
  /// The weights of a level's subject topics in a text, from its θ at the finest level. They sum to 1, or are all 0.
  [[nodiscard]] std::vector<double> weights(std::span<const ThetaEntry> theta, std::size_t level) const;
  /// Visits the terms of those: for each of the text's leaves, the topic over it and the leaf's weight.
  void for_each_weight(std::span<const ThetaEntry> theta, std::size_t level, const auto& visit) const {
    while (!theta.empty() && theta.back().topic >= leaves()) theta = theta.first(theta.size() - 1);
    const double total = sum_of(theta);
    for (const auto [leaf, weight] : theta) {
      if (const auto topic = above(leaf, level)) visit(*topic, weight / total);
    }
  }

 private:
  std::vector<std::size_t> subjects_;                           // how many, by level
  std::vector<std::vector<std::optional<std::size_t>>> above_;  // by level and leaf
};

}  // namespace topicsmith
