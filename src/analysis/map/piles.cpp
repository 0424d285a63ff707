#include "topicsmith/analysis/map/piles.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/hash.h"

namespace topicsmith {

std::uint64_t Piles::cell_of(Place place) const {
  const auto index = [&](float value) { return static_cast<std::uint64_t>(std::llround(value / cell_)); };
  return Random((index(place[0]) << 32) + index(place[1])).next();  // mixed, as the table takes the lowest bits
}

Place Piles::add(Place place) {
  constexpr double kGoldenAngle = 2.399963229728653;
  const std::uint64_t home = cell_of(place);
  if (turns_.try_emplace(home, 0).second) return place;
  for (std::uint32_t turn = turns_[home] + 1;; ++turn) {
    const double radius = 0.7 * cell_ * std::sqrt(turn);
    const Place moved{place[0] + static_cast<float>(radius * std::cos(kGoldenAngle * turn)),
                      place[1] + static_cast<float>(radius * std::sin(kGoldenAngle * turn))};
    if (!turns_.try_emplace(cell_of(moved), 0).second) continue;
    turns_[home] = turn;
    return moved;
  }
}

std::array<Place, 2> bounds_of(std::span<const Place> places) {
  Place low = places.empty() ? Place{} : places[0];
  Place high = low;
  for (const Place& place : places) {
    low = {std::min(low[0], place[0]), std::min(low[1], place[1])};
    high = {std::max(high[0], place[0]), std::max(high[1], place[1])};
  }
  return {low, high};
}

}  // namespace topicsmith
