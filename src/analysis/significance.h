#pragma once

#include <array>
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
  /// The mean with each cluster counted once, as it is for the variance and the tests. Otherwise a text that is copied
  /// many times would pass for what is usual.
  [[nodiscard]] double centre(std::size_t topic) const { return centres_[topic]; }
  [[nodiscard]] double variance(std::size_t topic) const { return variances_[topic]; }
  /// ρ, the correlation of two documents of one cluster. It is 1 for exact copies.
  [[nodiscard]] double likeness(std::size_t topic) const { return likenesses_[topic]; }

  /// For each topic, the chance that random clusters of the same sizes as a group's have a mean as far off as its, on
  /// either side. Most shares are near 0 and a few are large, so a normal tail would be far too thin; this is the
  /// saddlepoint approximation r*.
  [[nodiscard]] std::vector<double> chances(const ClusteredSample& group,
                                            FunctionRef<double(std::size_t topic)> group_mean) const;

 private:
  /// Clusters, or parts of them, gathered by their sizes k in powers of 4.
  struct Bands {
    struct Band {
      double documents = 0;  // Σ k
      double squares = 0;    // Σ k²
    };

    void add(std::size_t size, double times);

    std::array<Band, 17> by_size;
  };
  struct Shape;

  [[nodiscard]] double chance(std::size_t topic, const Shape& shape, double gap) const;

  const ClusteredSample& all_;
  std::vector<std::size_t> sizes_;  // of the clusters, by their ids
  Bands bands_;
  Matrix<double> probabilities_;  // topics × bins
  Matrix<double> sums_;
  std::vector<double> means_;
  std::vector<double> centres_;
  std::vector<double> variances_;
  std::vector<double> likenesses_;
};

/// Which tests hold at a false discovery rate of 5% (Benjamini and Hochberg).
std::vector<bool> discoveries(std::span<const double> p_values);

}  // namespace topicsmith
