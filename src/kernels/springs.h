#pragma once

#include <array>
#include <span>

#include "topicsmith/base/sparse.h"

namespace topicsmith::kernels {

struct Pull {
  std::array<float, 2> force;  // Σ_j p_ij q_ij (y_j − y_i), where q_ij = 1 / (1 + |y_i − y_j|²)
  float stiffness;             // Σ_j p_ij q_ij
};

/// For some rows of the links p between places y on a plane. `pulls` starts with the first of those.
void pull_by_springs(const SparseMatrix& links, std::span<const std::array<float, 2>> places, Range rows,
                     std::span<Pull> pulls);

}  // namespace topicsmith::kernels
