#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = −τ n_wt outside the kept set: each topic's largest counters within a modality, until there are `keep` of
/// them or they hold the share `mass`. At τ = 1 the rest become 0.
struct SpecifiedSparsity {
  static constexpr std::string_view kName = "SpecifiedSparsity";

  int keep = 20;
  double mass = 0.99;
  bool per_token = false;  // keep each token's largest topics instead

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
  [[nodiscard]] bool needs_full_phi() const { return !per_token; }
  [[nodiscard]] double absolute_tau(double tau, const Scope& /*scope*/) const { return tau; }
};

}  // namespace topicsmith
