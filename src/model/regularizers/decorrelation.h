#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = −τ φ_wt Σ_{s ∈ S, s ≠ t} φ_ws: a word that several topics share is pushed out of all but the strongest.
struct Decorrelation {
  static constexpr std::string_view kName = "Decorrelation";

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope) const;
};

}  // namespace topicsmith
