#include "topicsmith/analysis/layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"

namespace topicsmith {
namespace {

struct Link {
  std::size_t from;
  std::size_t to;
  float p;  // they sum to a half, as each acts on both ends
};

/// Each point's nearest others, with weights that fall with their rank.
std::vector<Link> neighbour_links(MatrixView<const double> distances, std::size_t size, const Context& context) {
  const std::size_t most = std::clamp<std::size_t>(size / 3, 3, 15);
  const std::size_t count = std::min(most, std::max<std::size_t>(size, 1) - 1);
  std::vector<Link> links(size * count);
  parallel_for(context, {0, size}, 16, [&](Range rows) {
    for (std::size_t i = rows.begin; i < rows.end; ++i) {
      std::vector<std::pair<double, std::size_t>> others;
      for (std::size_t j = 0; j < size; ++j) {
        if (j != i) others.emplace_back(distances[i][j], j);
      }
      std::ranges::partial_sort(others, others.begin() + static_cast<std::ptrdiff_t>(count));
      for (std::size_t rank = 0; rank < count; ++rank)
        links[i * count + rank] = {i, others[rank].second,
                                   static_cast<float>(ratio(count - rank, size * count * (count + 1)))};
    }
  });
  return links;
}

/// Σ_j q_ij² (y_i − y_j) with q_ij = 1 / (1 + |y_i − y_j|²). Returns Σ_j q_ij.
double repulsion(std::span<const Place> places, std::size_t i, Place& push) {
  float total = -1;  // for the point itself
  Place sum{};
  for (const Place& other : places) {
    const float x = places[i][0] - other[0];
    const float y = places[i][1] - other[1];
    const float q = 1 / (1 + x * x + y * y);
    total += q;
    sum = {sum[0] + q * q * x, sum[1] + q * q * y};
  }
  push = sum;
  return total;
}

std::vector<Place> settle(std::size_t size, std::span<const Link> links, const Context& context) {
  constexpr int kSteps = 300;
  constexpr int kEarlySteps = 80;  // in which attraction is exaggerated, so that clusters form
  std::vector<Place> places(size);
  std::vector<Place> speeds(size);
  std::vector<Place> pushes(size);
  Random random(1);
  for (auto& place : places)
    place = {static_cast<float>(random.uniform() / 100), static_cast<float>(random.uniform() / 100)};
  for (int step = 0; step < kSteps && size > 1; ++step) {
    const double total = parallel_sum(context, {0, size}, 64, 1, [&](Range rows, std::span<double> sum) {
      for (std::size_t i = rows.begin; i < rows.end; ++i) sum[0] += repulsion(places, i, pushes[i]);
    })[0];
    const float attraction = step < kEarlySteps ? 12 : 1;
    const float rate = static_cast<float>(size) / attraction / 2;
    for (std::size_t i = 0; i < size; ++i) {
      for (const int axis : {0, 1})
        speeds[i][axis] = 0.8F * speeds[i][axis] + rate * pushes[i][axis] / static_cast<float>(total);
    }
    for (const auto& [i, j, p] : links) {
      const std::array gap{places[i][0] - places[j][0], places[i][1] - places[j][1]};
      const float pull = rate * attraction * p / (1 + gap[0] * gap[0] + gap[1] * gap[1]);
      for (const int axis : {0, 1}) {
        speeds[i][axis] -= pull * gap[axis];
        speeds[j][axis] += pull * gap[axis];
      }
    }
    for (std::size_t i = 0; i < size; ++i) places[i] = {places[i][0] + speeds[i][0], places[i][1] + speeds[i][1]};
  }
  return places;
}

/// Stretches each axis to run from `margin` to 1 − `margin`.
void fill_square(std::span<Place> places, float margin) {
  for (const int axis : {0, 1}) {
    const auto [low, high] = std::ranges::minmax(places, {}, [&](const Place& place) { return place[axis]; });
    const float span = high[axis] - low[axis];
    for (Place& place : places)
      place[axis] = span > 0 ? std::lerp(margin, 1 - margin, (place[axis] - low[axis]) / span) : 0.5F;
  }
}

/// Moves each two that overlap apart. False if none did.
bool separate(std::span<Place> places, std::span<const float> radii) {
  bool moved = false;
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Place gap{places[i][0] - places[j][0], places[i][1] - places[j][1]};
      if (gap == Place{}) gap = {1e-4F, 1e-4F};
      const float distance = std::sqrt(gap[0] * gap[0] + gap[1] * gap[1]);
      if (distance >= radii[i] + radii[j]) continue;
      moved = true;
      for (const int axis : {0, 1}) {
        const float push = gap[axis] * (1.05F * (radii[i] + radii[j]) / distance - 1) / 2;
        places[i][axis] = std::clamp(places[i][axis] + push, radii[i], 1 - radii[i]);
        places[j][axis] = std::clamp(places[j][axis] - push, radii[j], 1 - radii[j]);
      }
    }
  }
  return moved;
}

}  // namespace

std::vector<Place> circle_layout(MatrixView<const double> distances, std::span<const double> shares,
                                 const Context& context) {
  const std::size_t size = shares.size();
  if (size == 0) return {};
  std::vector<Place> places = settle(size, neighbour_links(distances, size, context), context);
  // The room around each is for its label.
  const double room = 0.22 / std::sqrt(size + 8);
  std::vector<float> radii;
  for (const double share : shares) radii.push_back(static_cast<float>(std::sqrt(share / 6 / std::numbers::pi) + room));
  fill_square(places, std::ranges::max(radii));
  for (int round = 0; round < 100 && separate(places, radii); ++round) context.check();
  return places;
}

std::vector<std::size_t> spectrum_order(MatrixView<const double> distances) {
  std::vector<std::size_t> order(distances.rows);
  std::iota(order.begin(), order.end(), 0);
  for (auto next = order.begin(); next != order.end() && next + 1 != order.end(); ++next) {
    std::iter_swap(next + 1, std::ranges::min_element(next + 1, order.end(), {},
                                                      [&](std::size_t t) { return distances[*next][t]; }));
  }
  // An end of the path has no neighbour, so a place outside it is at no distance.
  const auto gap = [&](std::size_t a, std::size_t b) {
    return a < order.size() && b < order.size() ? distances[order[a]][order[b]] : 0;
  };
  for (bool shortened = true; std::exchange(shortened, false);) {
    for (std::size_t first = 0; first < order.size(); ++first) {
      for (std::size_t last = first + 1; last < order.size(); ++last) {
        if (gap(first - 1, last) + gap(first, last + 1) >= gap(first - 1, first) + gap(last, last + 1) - 1e-9) continue;
        std::ranges::reverse(std::span(order).subspan(first, last + 1 - first));
        shortened = true;
      }
    }
  }
  return order;
}

}  // namespace topicsmith
