#pragma once

#include <concepts>
#include <span>
#include <vector>

#include "topicsmith/kernels/mixtures.h"
#include "topicsmith/model/m_step.h"
#include "topicsmith/model/topic.h"

// A regulariser is a struct of its own parameters that meets one of the concepts below. Its topics, modalities and
// strength are handled for it: see regularization.h.
namespace topicsmith {

/// Where a regulariser acts.
struct Scope {
  const Dictionary& dictionary;
  std::span<const Topic> topics;
  std::vector<float> chosen;     // 1 for each topic in the subset S, else 0
  double chosen_count = 0;       // |S|
  std::vector<bool> modalities;  // whether each is chosen
  double mean_length = 0;        // Σ_m λ_m N_m / D
};

/// What an M-step starts from.
struct PhiState {
  MatrixView<const float> phi;    // old
  MatrixView<const double> n_wt;  // new
  std::span<const double> n_t;
};

struct Strength {
  double tau = 1;
  bool absolute = false;
};

/// phi_term gives r_wt = φ_wt ∂R/∂φ_wt at τ = 1; values outside the scope are ignored. A relative τ is a share of the
/// counters' mass, unless the regulariser converts it itself with `double absolute_tau(double, const Scope&)`.
template <class T>
concept PhiRegularizer = requires(const T& regularizer, const PhiState& state, const Scope& scope) {
  { regularizer.phi_term(state, scope) } -> std::same_as<PhiTerm>;
};

/// theta_term adds r_td = τ θ_td ∂R/∂θ_td for the chosen topics.
template <class T>
concept ThetaRegularizer = requires(const T& regularizer, Strength strength, const Scope& scope) {
  { regularizer.theta_term(strength, scope) } -> std::same_as<kernels::ThetaHook>;
};

/// g / (1 − g): what must be added to a mass for the addition to be the share g of the result.
double added_share(double g);

}  // namespace topicsmith
