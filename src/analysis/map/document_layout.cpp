#include "topicsmith/analysis/map/document_layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "topicsmith/analysis/map/nearest_points.h"
#include "topicsmith/analysis/map/piles.h"
#include "topicsmith/analysis/map/springs.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

constexpr float kPressure = 4;

/// (A + Aᵀ) / 2, without the rows of `is_held`.
SparseMatrix both_ways(const SparseMatrix& one_way, const std::vector<bool>& is_held) {
  const SparseMatrix reverse = transposed(one_way, one_way.rows());
  SparseMatrix links;
  std::vector<std::size_t> cell_of(one_way.rows());  // from 1, in the last row that had it
  for (std::size_t row = 0; row < one_way.rows(); ++row) {
    for (const SparseMatrix* half : {&one_way, &reverse}) {
      for (std::size_t cell = half->offsets[row]; cell < half->offsets[row + 1] && !is_held[row]; ++cell) {
        std::size_t& own = cell_of[half->columns[cell]];
        if (own <= links.offsets.back()) {
          links.add(half->columns[cell], 0);
          own = links.columns.size();
        }
        links.values[own - 1] += half->values[cell] / 2;
      }
    }
    links.end_row();
  }
  return links;
}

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

/// Few places need more each, or their links would draw them to one spot.
float repulsion_among(std::size_t count) { return 0.003F + 0.7F / std::sqrt(static_cast<float>(count)); }

Place within_circle(Place centre, float radius, Random& random) {
  const double distance = radius * std::sqrt(random.uniform());
  const double angle = 2 * std::numbers::pi * random.uniform();
  return {centre[0] + static_cast<float>(distance * std::cos(angle)),
          centre[1] + static_cast<float>(distance * std::sin(angle))};
}

/// Topics are laid out first, by their points' links to each other. A point starts in a circle around its topic's
/// place.
std::vector<Place> start_by_topics(const DocumentSpace& space, const SparseMatrix& nearest, const Context& context) {
  constexpr std::size_t kLinksOfTopic = 6;
  std::vector<std::uint32_t> group_of;  // topics that have points, numbered anew
  std::vector<Range> groups;
  for (std::size_t point = 0; point < space.size(); ++point) {
    if (point == 0 || space.topics[point] != space.topics[point - 1]) groups.push_back({point, point});
    ++groups.back().end;
    group_of.push_back(static_cast<std::uint32_t>(groups.size() - 1));
  }
  SparseMatrix links;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::vector<std::pair<float, std::uint32_t>> others(groups.size());
    for (std::size_t cell = nearest.offsets[groups[group].begin]; cell < nearest.offsets[groups[group].end]; ++cell)
      others[group_of[nearest.columns[cell]]].first += nearest.values[cell];
    for (std::uint32_t other = 0; other < groups.size(); ++other)
      others[other] = {
          other == group ? 0 : (others[other].first + 1e-3F) / std::sqrt(static_cast<float>(groups[other].size())),
          other};
    const auto strongest = std::span(others).first(std::min(kLinksOfTopic, others.size() - 1));
    std::ranges::partial_sort(others, others.begin() + std::ssize(strongest), std::greater());
    for (const auto& [weight, other] : strongest) links.add(other, weight);
    normalize(std::span(links.values).subspan(links.offsets.back()));
    links.end_row();
  }
  Random random(1);
  std::vector<Place> centres(groups.size());
  for (Place& centre : centres) centre = within_circle({}, 1, random);
  const float repulsion = repulsion_among(groups.size());
  settle_places(both_ways(links, std::vector<bool>(groups.size())), {200, repulsion / 8, repulsion}, centres,
                context.silent());

  Place mean{};
  for (const Place& centre : centres)
    mean = {mean[0] + centre[0] / static_cast<float>(centres.size()),
            mean[1] + centre[1] / static_cast<float>(centres.size())};
  float spread = 1e-6F;
  for (const Place& centre : centres)
    spread += std::hypot(centre[0] - mean[0], centre[1] - mean[1]) / static_cast<float>(centres.size());
  const auto radius_for = [&](std::size_t points) {
    return 0.4F * std::sqrt(static_cast<float>(points) * repulsion_among(space.size()));
  };
  const float scale = radius_for(space.size()) / spread;
  std::vector<Place> places;
  for (const std::uint32_t group : group_of) {
    const Place centre{(centres[group][0] - mean[0]) * scale, (centres[group][1] - mean[1]) * scale};
    places.push_back(within_circle(centre, 0.5F * radius_for(groups[group].size()), random));
  }
  return places;
}

/// A new point starts beside the placed one that it has the strongest link to, in waves from the held ones. Those that
/// no wave reaches start at the rim.
void start_by_neighbours(const SparseMatrix& links, std::vector<bool> is_placed, std::vector<Place>& places) {
  Random random(1);
  const Place rim = beside(places);
  std::vector<std::uint32_t> waiting;
  for (std::uint32_t point = 0; point < places.size(); ++point) {
    if (!is_placed[point]) waiting.push_back(point);
  }
  for (std::vector<std::uint32_t> wave; !waiting.empty(); wave.clear()) {
    for (const std::uint32_t point : waiting) {
      float strongest = 0;
      for (std::size_t cell = links.offsets[point]; cell < links.offsets[point + 1]; ++cell) {
        if (!is_placed[links.columns[cell]] || links.values[cell] <= strongest) continue;
        strongest = links.values[cell];
        places[point] = within_circle(places[links.columns[cell]], 0.1F, random);
      }
      if (strongest > 0) wave.push_back(point);
    }
    if (wave.empty()) break;
    for (const std::uint32_t point : wave) is_placed[point] = true;
    std::erase_if(waiting, [&](std::uint32_t point) { return is_placed[point]; });
  }
  for (const std::uint32_t point : waiting) places[point] = within_circle(rim, 1, random);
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
      settle_places(links, {100, repulsion, repulsion, kPressure}, points, context);
    }
  }

  Piles piles(0.5F * std::sqrt(repulsion_among(std::max<std::size_t>(points.size(), 1))));
  for (const std::optional<Place>& place : kept) {
    if (place) piles.note(*place);
  }
  const Place nowhere = beside(points);
  std::vector<Place> places;
  for (std::size_t d = 0; d < space.point_of.size(); ++d) {
    const std::uint32_t point = space.point_of[d];
    places.push_back(!kept.empty() && kept[d] ? *kept[d]
                                              : piles.add(point == DocumentSpace::kNoPoint ? nowhere : points[point]));
  }
  return places;
}

}  // namespace topicsmith
