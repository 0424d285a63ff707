#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/measures/catalogue.h"
#include "topicsmith/measures/coherence.h"

namespace topicsmith {

/// A criterion's values along the grid of topic counts.
using Curve = std::vector<TopicValue>;

struct CurveShape {
  std::string kind;       // peak, interval, outside, jumping, jumping-outside or uninformative
  std::vector<int> band;  // the counts within 7% of the curve's range from its best value
  std::optional<int> best;

  [[nodiscard]] bool is_informative() const { return kind == "peak" || kind == "interval"; }
};

/// As in OptimalNumberOfTopics, but both ends are treated alike, and a curve whose range is within `noise` says
/// nothing.
CurveShape classify_curve(std::span<const int> grid, const Curve& curve, Direction direction, double noise = 0);

struct Criterion {
  std::string name;
  std::string direction;
  std::vector<Curve> curves;  // by restart
  std::vector<CurveShape> shapes;
  Curve mean;
  CurveShape shape;                 // of the mean
  std::optional<double> best_mean;  // of the restarts' best counts
  std::optional<double> best_deviation;
};

/// The noise is the mean spread between the restarts, once each is centred: they see different documents.
Criterion judge_criterion(std::string name, Direction direction, std::span<const int> grid, std::vector<Curve> curves);

}  // namespace topicsmith
