#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/base/matrix.h"

// Whether a difference of shares is more than chance.
namespace topicsmith {

/// Writes a document's share of each topic.
using SharesOf = FunctionRef<void(std::size_t document, std::span<float> shares)>;

/// How each topic's shares are spread over all the documents.
class ShareSpread {
 public:
  ShareSpread(std::span<const std::size_t> documents, std::size_t topics, SharesOf shares_of);

  [[nodiscard]] double mean(std::size_t topic) const { return means_[topic]; }
  [[nodiscard]] double variance(std::size_t topic) const { return squares_[topic] - means_[topic] * means_[topic]; }
  /// The chance that `count` documents drawn at random have a mean this far off, on either side. Most shares are near
  /// 0 and a few are large, so a normal tail would be far too thin; this is the saddlepoint approximation r*.
  [[nodiscard]] double chance(std::size_t topic, std::size_t count, double mean) const;

 private:
  std::size_t documents_;
  Matrix<double> counts_;  // topics × bins
  Matrix<double> sums_;
  std::vector<double> means_;
  std::vector<double> squares_;
};

/// Which tests hold at a false discovery rate of 5% (Benjamini and Hochberg).
std::vector<bool> discoveries(std::span<const double> p_values);

}  // namespace topicsmith
