#include <fmt/core.h>

#include "topicsmith/analysis/map/label_spot.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/calls/packed_column.h"
#include "topicsmith/workspace/map.h"

namespace topicsmith {

struct MapLabel {
  std::string id;
  std::size_t size = 0;
  double x = 0;
  double y = 0;
  double radius = 0;  // within which half of the topic's documents lie
};
TOPICSMITH_MEMBERS(MapLabel, id, size, x, y, radius)

struct MapLevel {
  std::vector<MapLabel> topics;
  std::vector<int> of_leaf;  // for each topic of the finest level, the place of the one above it here, or −1
};
TOPICSMITH_MEMBERS(MapLevel, topics, of_leaf)

struct MapPlaces {
  bool ready = false;  // otherwise map_layout must run first
  std::string numbering;
  std::size_t documents = 0;
  std::string layout;  // differs once old places have moved
  std::string places;  // packed: x and y (f32) for each document
  std::string leaves;  // packed: its main topic's place in the finest level (u16), or kNoCode
  std::vector<MapLevel> levels;
};
TOPICSMITH_MEMBERS(MapPlaces, ready, numbering, documents, layout, places, leaves, levels)

namespace {

MapLevel label_level(const Workspace& workspace, std::size_t level, std::span<const Place> places,
                     std::span<const std::uint16_t> leaves) {
  const TopicTree& tree = workspace.assignment().tree();
  MapLevel labelled;
  for (std::size_t leaf = 0; leaf < tree.leaves(); ++leaf) {
    const std::optional<std::size_t> above = tree.above(leaf, level);
    labelled.of_leaf.push_back(above ? static_cast<int>(*above) : -1);
  }
  std::vector<std::vector<Place>> by_topic(tree.subjects(level));
  for (std::size_t d = 0; d < places.size(); ++d) {
    if (leaves[d] != kNoCode && labelled.of_leaf[leaves[d]] >= 0)
      by_topic[labelled.of_leaf[leaves[d]]].push_back(places[d]);
  }
  for (std::size_t t = 0; t < by_topic.size(); ++t) {
    const LabelSpot spot = label_spot(by_topic[t]);
    labelled.topics.push_back(
        {workspace.model().levels[level].topics[t].id, by_topic[t].size(), spot.place[0], spot.place[1], spot.radius});
  }
  return labelled;
}

}  // namespace

struct MapPlacesOperation {
  [[nodiscard]] MapPlaces run(const Call& call) const {
    const auto workspace = call.workspace();
    const auto map = ready_map(*workspace);
    MapPlaces result{map != nullptr, workspace->indexed().numbering, workspace->corpus().documents.size()};
    if (!map) return result;
    const std::size_t finest = workspace->level_index({});
    std::vector<Place> places(result.documents);
    std::vector<std::uint16_t> leaves(result.documents);
    for (std::size_t d = 0; d < result.documents; ++d) {
      places[d] = (*map)[d];
      leaves[d] = static_cast<std::uint16_t>(workspace->assignment().main_topic(d, finest).value_or(kNoCode));
    }
    result.layout =
        fmt::format("{:016x}", hash_bytes({reinterpret_cast<const char*>(&map->frame), sizeof(map->frame)}));
    result.places = packed_column(places);
    result.leaves = packed_column(leaves);
    for (std::size_t level = 0; level <= finest; ++level)
      result.levels.push_back(label_level(*workspace, level, places, leaves));
    return result;
  }
};

Operation map_places_operation() {
  return operation<MapPlacesOperation>("Give a page the map's places and topics as packed columns, and its labels");
}

}  // namespace topicsmith
