#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_wt = τ c_w n_wt / Σ_{s ∈ S} n_ws, for a modality of classes: it draws the model's share of each class towards c_w.
struct LabelRegularization {
  static constexpr std::string_view kName = "LabelRegularization";

  bool by_frequency = false;  // c_w is the class's share of its modality; otherwise 1

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
};

}  // namespace topicsmith
