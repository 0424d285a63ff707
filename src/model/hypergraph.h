#pragma once

#include <vector>

#include "topicsmith/model/e_step.h"

namespace topicsmith {

/// EM over transactions: p(x|d) = Σ_t θ_td Π_{v∈x} φ_vt. Each transaction becomes one more token, whose row of Φ is
/// that product, so the plain kernels do the work. Its counters then go to each of its members.
class Hypergraph {
 public:
  /// The block must outlive it.
  Hypergraph(const Block& block, MatrixView<const float> phi, const Context& context);

  /// The result has no ratios, since they do not match the block's cells.
  [[nodiscard]] Mixtures fit_theta(const ThetaRules& rules, const Context& context) const;
  void e_step(const ThetaRules& rules, Counters& counters, const Context& context) const;

 private:
  [[nodiscard]] Mixtures fit(const ThetaRules& rules, const Context& context) const;

  const SparseMatrix& members_;
  std::size_t tokens_;
  Block expanded_;
  Matrix<float> phi_;
  std::vector<double> log_scales_;  // by transaction: its row was divided by this, to stay within a float's range
};

}  // namespace topicsmith
