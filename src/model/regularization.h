#pragma once

#include <span>
#include <vector>

#include "topicsmith/model/regularizer_spec.h"

namespace topicsmith {

/// A model's regularisers, tied to its topics and modalities. All that it is given must outlive it.
class Regularization {
 public:
  /// Throws a UsageError for a topic or modality that the model lacks.
  Regularization(std::span<const RegularizerSpec> specs, const Dictionary& dictionary, std::span<const Topic> topics,
                 std::uint64_t documents);

  /// Empty if no regulariser acts on Θ.
  [[nodiscard]] kernels::ThetaHook theta_hook() const;
  [[nodiscard]] std::vector<ScaledPhiTerm> phi_terms(MatrixView<const float> phi, MatrixView<const double> n_wt,
                                                     const Context& context) const;

 private:
  std::span<const RegularizerSpec> specs_;
  std::vector<Scope> scopes_;
};

}  // namespace topicsmith
