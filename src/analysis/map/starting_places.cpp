#include "topicsmith/analysis/map/starting_places.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "topicsmith/analysis/map/piles.h"
#include "topicsmith/analysis/map/springs.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

Place within_circle(Place centre, float radius, Random& random) {
  const double distance = radius * std::sqrt(random.uniform());
  const double angle = 2 * std::numbers::pi * random.uniform();
  return {centre[0] + static_cast<float>(distance * std::cos(angle)),
          centre[1] + static_cast<float>(distance * std::sin(angle))};
}

/// From each run of points to the few that it is most linked with, for their sizes.
SparseMatrix links_of_groups(const SparseMatrix& nearest, std::span<const Range> groups,
                             std::span<const std::uint32_t> group_of) {
  constexpr std::size_t kLinksOfTopic = 6;
  SparseMatrix links;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::vector<std::pair<float, std::uint32_t>> others(groups.size());
    for (std::size_t cell = nearest.offsets[groups[group].begin]; cell < nearest.offsets[groups[group].end]; ++cell)
      others[group_of[nearest.columns[cell]]].first += nearest.values[cell];
    for (std::uint32_t other = 0; other < groups.size(); ++other)
      others[other] = {(others[other].first + 1e-3F) / std::sqrt(static_cast<float>(groups[other].size())), other};
    others[group].first = 0;
    const auto strongest = std::span(others).first(std::min(kLinksOfTopic, others.size() - 1));
    std::ranges::partial_sort(others, others.begin() + std::ssize(strongest), std::greater());
    for (const auto& [weight, other] : strongest) links.add(other, weight);
    normalize(std::span(links.values).subspan(links.offsets.back()));
    links.end_row();
  }
  return links;
}

}  // namespace

std::vector<Place> start_by_topics(const DocumentSpace& space, const SparseMatrix& nearest, const Context& context) {
  std::vector<std::uint32_t> group_of;  // topics that have points, numbered anew
  std::vector<Range> groups;
  for (std::size_t point = 0; point < space.size(); ++point) {
    if (point == 0 || space.topics[point] != space.topics[point - 1]) groups.push_back({point, point});
    ++groups.back().end;
    group_of.push_back(static_cast<std::uint32_t>(groups.size() - 1));
  }
  const SparseMatrix links = links_of_groups(nearest, groups, group_of);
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

}  // namespace topicsmith
