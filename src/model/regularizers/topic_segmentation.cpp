#include "topicsmith/model/regularizers/topic_segmentation.h"

#include <algorithm>

namespace topicsmith {
namespace {

/// A weighted mean of rows that slides along a text.
class SlidingMean {
 public:
  explicit SlidingMean(std::size_t topics) : sum_(topics) {}

  void add(std::span<const float> p, double weight) {
    for (std::size_t t = 0; t < p.size(); ++t) sum_[t] += weight * p[t];
    weight_ += weight;
  }
  double operator[](std::size_t t) const { return weight_ > 1e-6 ? sum_[t] / weight_ : 0; }

 private:
  std::vector<double> sum_;
  double weight_ = 0;
};

std::size_t largest_of(const auto& shares, const Scope& scope) {
  return *std::ranges::max_element(scope.named, {}, [&](std::size_t t) { return shares[t]; });
}

}  // namespace

OrderHook TopicSegmentation::order_term(Strength strength, const Scope& scope) const {
  require_parameter(window >= 1 && strength.tau >= 0 && strength.tau <= 1, kName,
                    "needs a window of at least 1 and a τ from 0 to 1");
  return [*this, weight = std::clamp(strength.factor * strength.tau, 0.0, 1.0), &scope](MatrixView<float> p) {
    if (p.rows == 0) return;
    const Matrix<float> before(p);
    const auto width = static_cast<std::size_t>(window);
    const auto move = [&](SlidingMean& mean, std::size_t i, double sign) {
      if (i < p.rows) mean.add(before[i], sign * (1 - background_share(before[i], scope.topics)));
    };
    SlidingMean left(p.columns);
    SlidingMean right(p.columns);
    for (std::size_t i = 0; i < std::min(width, p.rows); ++i) move(right, i, 1);
    std::vector<float> one_hot(p.columns);
    std::size_t current = largest_of(before[0], scope);
    for (std::size_t i = 0; i < p.rows; ++i) {
      const std::size_t l = largest_of(left, scope);
      const std::size_t r = largest_of(right, scope);
      if (i > 0 && (left[l] - right[l] + right[r] - left[r]) / 2 > threshold) current = r;
      one_hot[current] = 1;
      move_towards(p[i], one_hot, weight, scope);
      one_hot[current] = 0;
      move(left, i, 1);
      if (i >= width) move(left, i - width, -1);
      move(right, i, -1);
      move(right, i + width, 1);
    }
  };
}

}  // namespace topicsmith
