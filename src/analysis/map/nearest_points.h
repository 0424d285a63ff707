#pragma once

#include <array>

#include "topicsmith/analysis/map/document_space.h"

namespace topicsmith {

struct NearPoint {
  std::uint32_t point = DocumentSpace::kNoPoint;
  float likeness = 0;

  [[nodiscard]] bool exists() const { return point != DocumentSpace::kNoPoint; }
};

/// The likest first. Those that do not exist come last: a neighbour's likeness is above 0.
using NearPoints = std::array<NearPoint, 15>;

/// Nearly each point's nearest, in linear time. The first candidates share its words, and later ones are its
/// neighbours' neighbours (NN-descent; Dong, Charikar and Li, 2011).
std::vector<NearPoints> nearest_points(const DocumentSpace& space, const Context& context);

}  // namespace topicsmith
