#pragma once

#include <vector>

#include "topicsmith/model/theta_entries.h"

namespace topicsmith {

/// Reads the words of a sparse Φ as x_t = φ_wt weight_t, but only where x can be among a word's `count` largest. Those
/// are its entries, and the few topics whose floors fewer than `count` others match in both a and b.
class LeadingTopics {
 public:
  /// Φ must outlive it.
  LeadingTopics(const kernels::SparsePhi& phi, std::vector<double> weights, std::size_t count);

  /// Replaces `leading` with those topics and their φ_wt, in any order. Returns Σ_t x_t over all the topics.
  double read(TokenId word, std::vector<ThetaEntry>& leading) const;

 private:
  const kernels::SparsePhi& phi_;
  std::vector<double> weights_;
  std::vector<std::uint32_t> high_floors_;
  double sum_a_ = 0;  // Σ_t a_t weight_t
  double sum_b_ = 0;
};

}  // namespace topicsmith
