#include "topicsmith/lab/curves.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "topicsmith/base/statistics.h"

namespace topicsmith {
namespace {

std::vector<double> defined(const Curve& curve) {
  std::vector<double> values;
  for (const TopicValue& value : curve) {
    if (value) values.push_back(*value);
  }
  return values;
}

}  // namespace

CurveShape classify_curve(std::span<const int> grid, const Curve& curve, Direction direction, double noise) {
  constexpr double kBandWidth = 0.07;
  std::vector<int> counts;
  std::vector<double> losses;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    if (!curve[i]) continue;
    counts.push_back(grid[i]);
    losses.push_back(direction == Direction::kLower ? *curve[i] : -*curve[i]);
  }
  CurveShape shape{"uninformative"};
  if (losses.size() < 4 || direction == Direction::kNone) return shape;
  const auto [best, worst] = std::ranges::minmax(losses);
  if (worst - best <= noise + 1e-9 * std::abs(best)) return shape;
  std::vector<std::size_t> inside;
  for (std::size_t i = 0; i < losses.size(); ++i) {
    if (losses[i] > best + kBandWidth * (worst - best)) continue;
    inside.push_back(i);
    shape.band.push_back(counts[i]);
    if (losses[i] == best && !shape.best) shape.best = counts[i];
  }
  const bool at_an_end = inside.front() == 0 || inside.back() + 1 == losses.size();
  if (inside.back() - inside.front() >= inside.size()) {
    shape.kind = at_an_end ? "jumping-outside" : "jumping";
  } else if (at_an_end) {
    shape.kind = "outside";
  } else {
    shape.kind = inside.size() == 1 ? "peak" : "interval";
  }
  return shape;
}

Criterion judge_criterion(std::string name, Direction direction, std::span<const int> grid, std::vector<Curve> curves) {
  constexpr std::array kDirections{"max", "min", "none"};  // in the enum's order
  Criterion criterion{std::move(name), kDirections.at(static_cast<std::size_t>(direction)), std::move(curves)};
  std::vector<double> levels;
  for (const Curve& curve : criterion.curves) levels.push_back(mean_of(defined(curve)));
  std::vector<double> spreads;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    std::vector<double> centred;
    for (std::size_t r = 0; r < levels.size(); ++r) {
      if (const TopicValue value = criterion.curves[r][i]) centred.push_back(*value - levels[r]);
    }
    criterion.mean.push_back(centred.empty() ? std::nullopt : TopicValue(mean_of(centred) + mean_of(levels)));
    if (!centred.empty()) spreads.push_back(std::ranges::max(centred) - std::ranges::min(centred));
  }
  // Pure noise has a range of about twice the spread of three draws.
  const double noise = 2 * mean_of(spreads);
  criterion.shape = classify_curve(grid, criterion.mean, direction, noise);
  std::vector<double> bests;
  for (const Curve& curve : criterion.curves) {
    if (const auto best = criterion.shapes.emplace_back(classify_curve(grid, curve, direction, noise)).best)
      bests.push_back(*best);
  }
  if (bests.empty()) return criterion;
  criterion.best_mean = mean_of(bests);
  for (double& best : bests) best = std::pow(best - *criterion.best_mean, 2);
  criterion.best_deviation = std::sqrt(mean_of(bests));
  return criterion;
}

}  // namespace topicsmith
