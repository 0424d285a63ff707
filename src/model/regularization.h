#pragma once

#include <span>
#include <vector>

#include "topicsmith/model/regularizer_spec.h"

namespace topicsmith {

/// A model's regularisers at one pass, tied to its topics and modalities. All that it is given must outlive it, and it
/// must outlive the Φ terms and the order hook.
class Regularization {
 public:
  /// Throws a UsageError for a modality that the model lacks.
  Regularization(std::span<const RegularizerSpec> specs, const TrainingFacts& facts, std::span<const Topic> topics,
                 int pass = 1);

  /// Each is empty if no regulariser of its kind is at work.
  [[nodiscard]] kernels::ThetaHook theta_hook() const;
  [[nodiscard]] OrderHook order_hook() const;
  [[nodiscard]] PsiHook psi_hook() const;
  /// For a sparse state they leave out the plain smoothing, which it takes as a floor from `smoothing`.
  [[nodiscard]] std::vector<ScaledPhiTerm> phi_terms(const PhiState& state, const Context& context) const;
  /// r_wt = α_t + f_w β_t, as a row of α and then one of β for each modality.
  [[nodiscard]] Matrix<float> smoothing(std::size_t rows, std::size_t topics) const;

 private:
  struct Active {
    const RegularizerSpec* spec;
    Strength strength;
    Scope scope;
  };

  template <PhiRegularizer T>
  static ScaledPhiTerm scaled_term(const T& regularizer, const Active& active, const PhiState& state,
                                   const Context& context);
  /// Calls `visit(regulariser, active)` with each one's own type.
  void for_each(const auto& visit) const;

  std::vector<Active> active_;
};

}  // namespace topicsmith
