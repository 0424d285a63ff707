#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = τ Σ_v C_wv norm_{t ∈ S}(n_t φ_wt φ_vt), from R = τ/2 Σ_wv C_wv ln Σ_t n_t φ_wt φ_vt: the topics must explain
/// pairs of words too. C covers the main modality.
struct Biterms {
  static constexpr std::string_view kName = "Biterms";
  static constexpr bool kNeedsCooccurrences = true;

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
  [[nodiscard]] static bool needs_full_phi() { return true; }
};

}  // namespace topicsmith
