#pragma once

#include "topicsmith/analysis/layout.h"

namespace topicsmith {

struct LabelSpot {
  Place place{};
  std::size_t nearest = 0;  // of the places
  float radius = 0;         // within which half of them lie
};

/// Where a topic's places are thickest. Their mean may lie between two islands, among other topics.
LabelSpot label_spot(std::span<const Place> places);

}  // namespace topicsmith
