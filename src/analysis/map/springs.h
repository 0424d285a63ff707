#pragma once

#include <cmath>

#include "topicsmith/analysis/layout.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith {

/// (A + Aᵀ) / 2, with empty rows for the places that are held.
SparseMatrix both_ways(const SparseMatrix& one_way, const std::vector<bool>& is_held);

/// γ. Few places need more each, or their links would draw them to one spot.
inline float repulsion_among(std::size_t count) { return 0.003F + 0.7F / std::sqrt(static_cast<float>(count)); }

/// The repulsion γ rises evenly in its logarithm over the first half of the steps.
struct Settling {
  int steps = 0;
  float first_repulsion = 0;
  float last_repulsion = 0;
  float pressure = 0;  // see Crowding. It sets in after that
};

/// Moves places towards a balance of t-SNE's forces, Σ_j p_ij q_ij (y_j − y_i) + γ Σ_j q_ij² (y_i − y_j), where
/// q_ij = 1 / (1 + |y_i − y_j|²) and p is `links`. A fixed γ in place of t-SNE's 1 / Σ q gives the same density
/// whatever the number of places. One with no links stays where it is, and still repels the others. A weak pull towards
/// the origin holds them together.
void settle_places(const SparseMatrix& links, const Settling& settling, std::vector<Place>& places,
                   const Context& context);

}  // namespace topicsmith
