#pragma once

#include <array>
#include <optional>

#include "topicsmith/store/change.h"

namespace topicsmith {

/// Documents' places on the map. It belongs to no revision: any that has some of these documents finds them by key.
struct StoredMap {
  /// What the first layout fixed, so that added documents move nothing.
  struct Frame {
    std::array<float, 2> corner{};
    float side = 1;                // of the square that held all the places
    std::uint32_t dimensions = 0;  // of the sentence vectors that it went by
  };

  std::vector<std::uint64_t> keys;  // each a hash of a document's id and text
  std::vector<std::array<float, 2>> places;
  Frame frame;
  std::vector<std::uint64_t> topics;  // hashes of the ids of the finest topics that the first layout went by
};

std::optional<StoredMap> load_map(const Snapshot& snapshot);

/// Commits it in place of the last one, as no step of the history.
void store_map(Change& change, const StoredMap& map, const Context& context);

}  // namespace topicsmith
