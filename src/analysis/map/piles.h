#pragma once

#include <tsl/robin_map.h>

#include <cstdint>

#include "topicsmith/analysis/layout.h"

namespace topicsmith {

/// Gives each document a cell of its own, so that copies can be seen and picked one by one.
class Piles {
 public:
  explicit Piles(float cell) : cell_(cell) {}

  /// Of a document that stays where it is.
  void note(Place place) { turns_.try_emplace(cell_of(place), 0); }
  /// That place if its cell is free, or else the next free one on a sunflower's spiral around it.
  Place add(Place place);

 private:
  [[nodiscard]] std::uint64_t cell_of(Place place) const;

  float cell_;
  tsl::robin_map<std::uint64_t, std::uint32_t> turns_;  // by cell that is taken: how far its spiral has come
};

/// The least and the greatest of each axis; zeros if there are no places.
std::array<Place, 2> bounds_of(std::span<const Place> places);

/// A corner of their bounds, where a round map leaves room.
inline Place beside(std::span<const Place> places) {
  const auto [low, high] = bounds_of(places);
  return {high[0] + (high[0] - low[0]) / 50, high[1] + (high[1] - low[1]) / 50};
}

}  // namespace topicsmith
