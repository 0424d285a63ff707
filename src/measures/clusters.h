#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"
#include "topicsmith/measures/coherence.h"

namespace topicsmith {

/// Calinski and Harabasz's index, gathered point by point.
class ClusterSpread {
 public:
  ClusterSpread(std::size_t clusters, std::size_t dimensions) : sums_(clusters, dimensions), sizes_(clusters) {}

  void add(std::size_t cluster, std::span<const float> point);
  /// Undefined with one cluster, or none that has any spread.
  [[nodiscard]] TopicValue index() const;

 private:
  Matrix<double> sums_;
  std::vector<double> sizes_;
  double squares_ = 0;
};

/// Its time grows with the square of the points. Undefined with one cluster, or one for each point.
TopicValue silhouette(std::span<const std::vector<float>> points, std::span<const std::size_t> clusters,
                      const Context& context);

/// How documents' labels fall among their largest topics.
class LabelTable {
 public:
  explicit LabelTable(std::size_t topics) : counts_(topics) {}

  void add(std::size_t topic, const std::string& label) { ++counts_[topic][label]; }
  /// Mutual information over the mean of the two entropies.
  [[nodiscard]] TopicValue nmi() const;
  /// The share of the documents that have their topic's commonest label.
  [[nodiscard]] TopicValue purity() const;
  /// A topic's commonest label and its share.
  [[nodiscard]] std::optional<std::pair<std::string, double>> commonest(std::size_t topic) const;

 private:
  std::vector<std::map<std::string, double>> counts_;
};

}  // namespace topicsmith
