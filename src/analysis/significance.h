#pragma once

#include <span>
#include <vector>

#include "topicsmith/analysis/clusters.h"
#include "topicsmith/base/function_ref.h"
#include "topicsmith/base/matrix.h"

// Whether a difference of shares is more than chance.
namespace topicsmith {

/// Writes a document's share of each topic.
using SharesOf = FunctionRef<void(std::size_t document, std::span<float> shares)>;

/// How each topic's shares are spread over all the documents.
class ShareSpread {
 public:
  /// The sample must outlive it.
  ShareSpread(const ClusteredSample& all, std::size_t topics, SharesOf shares_of);

  [[nodiscard]] std::size_t topics() const { return means_.size(); }
  [[nodiscard]] std::size_t clusters() const { return all_.clusters(); }
  [[nodiscard]] double mean(std::size_t topic) const { return means_[topic]; }
  [[nodiscard]] double variance(std::size_t topic) const { return variances_[topic]; }
  /// ρ, the correlation of two documents of one cluster. It is 1 for exact copies.
  [[nodiscard]] double likeness(std::size_t topic) const { return likenesses_[topic]; }

  /// For each topic, the chance that random clusters of the same sizes as a group's have a mean as far off as its, on
  /// either side. Most shares are near 0 and a few are large, so a normal tail would be far too thin; this is the
  /// saddlepoint approximation r*.
  [[nodiscard]] std::vector<double> chances(const ClusteredSample& group,
                                            FunctionRef<double(std::size_t topic)> group_mean) const;

 private:
  struct Shape;

  [[nodiscard]] Shape shape_of(const ClusteredSample& group, bool of_the_rest) const;
  [[nodiscard]] double chance(std::size_t topic, const Shape& shape, double mean) const;

  const ClusteredSample& all_;
  std::vector<std::size_t> sizes_;  // of the clusters, by their ids
  double squared_sizes_ = 0;
  Matrix<double> counts_;  // topics × bins
  Matrix<double> sums_;
  std::vector<double> means_;
  std::vector<double> variances_;
  std::vector<double> likenesses_;
};

/// Which tests hold at a false discovery rate of 5% (Benjamini and Hochberg).
std::vector<bool> discoveries(std::span<const double> p_values);

}  // namespace topicsmith
