#pragma once

#include "topicsmith/model/e_step.h"

namespace topicsmith {

struct LiveMixtures {
  SparseMatrix theta;
  std::vector<float> ratios;  // n_dw / p(w|d) by cell
  std::vector<kernels::DocumentFit> fits;
};

/// Finds θ over each document's live topics: those that its first inner pass, over all topics, ranks highest.
class LiveFitter {
 public:
  /// Φ's arrays and the hook must outlive it.
  LiveFitter(const kernels::SparsePhi& phi, std::size_t subjects, const kernels::InnerRules& rules,
             const Context& context);

  [[nodiscard]] LiveMixtures fit(const Block& block, const Context& context) const;

 private:
  kernels::SparsePhi phi_;
  std::size_t subjects_;
  kernels::InnerRules rules_;
  std::vector<float> inverse_sums_;
};

}  // namespace topicsmith
