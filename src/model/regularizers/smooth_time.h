#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_it = τ φ_it [sgn(φ_{i−1,t} − φ_it) + sgn(φ_{i+1,t} − φ_it)], from R = −τ Σ |φ_it − φ_{i−1,t}|, over a modality of
/// time tokens without its first and last. They must all be numbers, or all be ISO dates.
struct SmoothTime {
  static constexpr std::string_view kName = "SmoothTime";

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
  [[nodiscard]] static bool needs_full_phi() { return true; }
};

}  // namespace topicsmith
