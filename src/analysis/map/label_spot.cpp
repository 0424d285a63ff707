#include "topicsmith/analysis/map/label_spot.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "topicsmith/model/sample.h"

namespace topicsmith {

// The centre of the smallest circle about a sampled place that holds a third of the sample, moved to their mean.
LabelSpot label_spot(std::span<const Place> places) {
  constexpr std::size_t kSampled = 300;
  constexpr std::size_t kTried = 40;
  if (places.empty()) return {};
  const std::vector<std::size_t> sample = spread_sample(places.size(), kSampled);
  std::vector<std::pair<float, std::size_t>> squares(sample.size());
  const auto square_to = [&](Place centre, std::size_t rank) {
    std::ranges::transform(sample, squares.begin(), [&](std::size_t i) {
      const Place gap{places[i][0] - centre[0], places[i][1] - centre[1]};
      return std::pair(gap[0] * gap[0] + gap[1] * gap[1], i);
    });
    std::ranges::nth_element(squares, squares.begin() + static_cast<std::ptrdiff_t>(rank));
    return squares[rank];
  };
  const std::size_t third = sample.size() / 3;
  LabelSpot spot;
  float least = std::numeric_limits<float>::infinity();
  for (const std::size_t tried : spread_sample(places.size(), kTried)) {
    const float square = square_to(places[tried], third).first;
    if (square >= least) continue;
    least = square;
    spot.place = {};
    for (const auto& [unused, i] : std::span(squares).first(third + 1)) {
      for (const std::size_t axis : {0, 1}) spot.place[axis] += places[i][axis] / static_cast<float>(third + 1);
    }
  }
  spot.nearest = square_to(spot.place, 0).second;
  spot.radius = std::sqrt(square_to(spot.place, sample.size() / 2).first);
  return spot;
}

}  // namespace topicsmith
