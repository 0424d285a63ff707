#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = τ Σ_v C_wv n_vt: a topic gains the words that often stand beside its own. C covers the main modality.
struct ImproveCoherence {
  static constexpr std::string_view kName = "ImproveCoherence";
  static constexpr bool kNeedsCooccurrences = true;

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
  [[nodiscard]] static bool needs_full_phi() { return true; }
};

}  // namespace topicsmith
