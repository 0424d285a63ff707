#pragma once

#include <string_view>
#include <vector>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = −τ φ_wt Σ_{s ∈ S, s ≠ t} v_ts φ_ws: a word that several topics share is pushed out of all but the strongest.
struct Decorrelation {
  static constexpr std::string_view kName = "Decorrelation";

  std::vector<Edge> pairs;  // v_ts, from t to s; with none listed all are 1

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
};

}  // namespace topicsmith
