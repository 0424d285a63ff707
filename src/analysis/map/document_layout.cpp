#include "topicsmith/analysis/map/document_layout.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/analysis/map/nearest_points.h"
#include "topicsmith/analysis/map/piles.h"
#include "topicsmith/analysis/map/springs.h"
#include "topicsmith/analysis/map/starting_places.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr float kPressure = 4;

/// Each row sums to 1. A neighbour weighs by its rank, which needs no scale of likeness. It weighs less if it is far
/// behind the first, as a small group's last neighbours are strangers; and if it has another topic, so that topics stay
/// regions where documents mix many.
SparseMatrix links_to_nearest(const DocumentSpace& space, const Context& context) {
  SparseMatrix links;
  for (const NearPoints& own : nearest_points(space, context)) {
    for (std::size_t rank = 0; rank < own.size() && own[rank].exists(); ++rank) {
      const float near = own[rank].likeness / own[0].likeness;
      const float kinship = space.topics[own[rank].point] == space.topics[links.rows()] ? 1 : 0.3F;
      links.add(own[rank].point, kinship * near * near / (static_cast<float>(rank) + 8));
    }
    normalize(std::span(links.values).subspan(links.offsets.back()));
    links.end_row();
  }
  return links;
}

/// Each point's first document comes before any copy, so that a large pile displaces no other.
std::vector<Place> places_of_documents(const DocumentSpace& space, std::span<const Place> points,
                                       std::span<const std::optional<Place>> kept) {
  Piles piles(0.5F * std::sqrt(repulsion_among(std::max<std::size_t>(points.size(), 1))));
  for (const std::optional<Place>& place : kept) {
    if (place) piles.note(*place);
  }
  std::vector<Place> places(space.point_of.size());
  std::vector<bool> is_shown(points.size());
  std::vector<std::size_t> piled;
  for (std::size_t d = 0; d < places.size(); ++d) {
    const std::uint32_t point = space.point_of[d];
    if (!kept.empty() && kept[d]) {
      places[d] = *kept[d];
    } else if (point == DocumentSpace::kNoPoint || is_shown[point]) {
      piled.push_back(d);
    } else {
      is_shown[point] = true;
      places[d] = piles.add(points[point]);
    }
  }
  const Place nowhere = beside(points);
  for (const std::size_t d : piled)
    places[d] = piles.add(space.point_of[d] == DocumentSpace::kNoPoint ? nowhere : points[space.point_of[d]]);
  return places;
}

}  // namespace

std::vector<Place> lay_out_documents(const DocumentSpace& space, std::span<const std::optional<Place>> kept,
                                     const Context& context) {
  std::vector<Place> points(space.size());
  std::vector<bool> is_held(space.size());
  for (std::size_t d = 0; d < kept.size(); ++d) {
    const std::uint32_t point = space.point_of[d];
    if (!kept[d] || point == DocumentSpace::kNoPoint || is_held[point]) continue;
    is_held[point] = true;
    points[point] = *kept[d];
  }
  if (const auto held = static_cast<std::size_t>(std::ranges::count(is_held, true)); held < points.size()) {
    const SparseMatrix nearest = links_to_nearest(space, context);
    const SparseMatrix links = both_ways(nearest, is_held);
    const float repulsion = repulsion_among(points.size());
    if (held == 0) {
      points = start_by_topics(space, nearest, context);
      settle_places(links, {200, repulsion / 4, repulsion, kPressure}, points, context);
    } else {
      start_by_neighbours(links, is_held, points);
      settle_places(links, {200, repulsion / 8, repulsion, kPressure}, points, context);
    }
  }
  return places_of_documents(space, points, kept);
}

}  // namespace topicsmith
