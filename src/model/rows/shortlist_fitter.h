#pragma once

#include "topicsmith/model/e_step.h"

namespace topicsmith {

struct SparseMixtures {
  SparseMatrix theta;
  std::vector<float> ratios;  // n_dw / p(w|d) by cell
  std::vector<kernels::DocumentFit> fits;
};

/// Finds θ over each document's shortlist: the topics that its first inner pass, over all topics, ranks highest.
class ShortlistFitter {
 public:
  /// Φ's arrays must outlive it.
  ShortlistFitter(const kernels::SparsePhi& phi, std::size_t subjects, const Context& context);

  [[nodiscard]] SparseMixtures fit(const Block& block, const kernels::InnerRules& rules, const Context& context) const;

 private:
  kernels::SparsePhi phi_;
  std::size_t subjects_;
  std::vector<float> inverse_sums_;  // by token: 1 / Σ_t φ_wt
};

}  // namespace topicsmith
