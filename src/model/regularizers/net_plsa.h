#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_ut = τ n_t² φ_ut Σ_v e_uv (φ_vt/D_v − φ_ut/D_u) / D_u: tokens of one modality that an edge joins, such as
/// co-authors, get like topics. It comes from R = −τ/2 Σ_edges e_uv Σ_t n_t² (φ_ut/D_u − φ_vt/D_v)².
struct NetPlsa {
  static constexpr std::string_view kName = "NetPlsa";

  std::vector<Edge> edges;
  bool mirrored = true;                          // an edge pulls both of its ends; otherwise only the first
  std::map<std::string, double> vertex_weights;  // D; 1 if not listed

  [[nodiscard]] PhiTerm phi_term(const PhiState& state, const Scope& scope, const Context& context) const;
  [[nodiscard]] static bool needs_full_phi() { return true; }
};

}  // namespace topicsmith
