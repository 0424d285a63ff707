#pragma once

#include <optional>
#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = τ c_w f(φ_wt). Smooths for τ > 0 and sparsifies for τ < 0.
struct SmoothPhi {
  static constexpr std::string_view kName = "SmoothPhi";

  std::optional<double> power;  // f(x) = p·x^p; without it f = 1
  bool by_frequency = false;    // c_w is the token's share of its modality; otherwise 1

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
  /// τ = g/(1−g) · Σ_m λ_m N_m / (|S| Σ_w c_w) over the chosen modalities; none with a power.
  [[nodiscard]] std::optional<double> absolute_tau(double g, const Scope& scope) const;
};

}  // namespace topicsmith
