#include "topicsmith/model/regularizers/smooth_ptdw.h"

#include <algorithm>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

void multiply_neighbours(MatrixView<float> p, double weight, const Scope& scope) {
  const Matrix<float> before(p);
  std::vector<float> product(p.columns);
  for (std::size_t i = 0; i < p.rows; ++i) {
    std::ranges::fill(product, 1.0F);
    for (std::size_t j = i - std::min<std::size_t>(i, 1); j < std::min(i + 2, p.rows); ++j) {
      std::ranges::transform(product, before[j], product.begin(), std::multiplies());
    }
    move_towards(p[i], product, weight, scope);
  }
}

}  // namespace

OrderHook SmoothPtdw::order_term(Strength strength, const Scope& scope) const {
  require_parameter(window >= 2 && strength.tau >= 0, kName, "needs a window of at least 2 and a τ of at least 0");
  if (product) {
    require_parameter(strength.tau <= 1 && window == SmoothPtdw().window && threshold == 1, kName,
                      "with product takes a τ up to 1, and no window or threshold");
    return [weight = std::clamp(strength.factor * strength.tau, 0.0, 1.0), &scope](MatrixView<float> p) {
      multiply_neighbours(p, weight, scope);
    };
  }
  return [*this, tau = strength.factor * strength.tau, &scope](MatrixView<float> p) {
    const auto half = static_cast<std::size_t>(window / 2);
    Matrix<float> givers(p);
    for (std::size_t i = 0; i < p.rows; ++i) {
      if (background_share(p[i], scope.topics) > threshold + 1e-6) std::ranges::fill(givers[i], 0.0F);
    }
    std::vector<double> sum(p.columns);
    for (std::size_t i = 0, next = 0; i < p.rows; ++i) {
      for (; next < std::min(i + half, p.rows); ++next) {
        std::ranges::transform(sum, givers[next], sum.begin(), std::plus());
      }
      if (i > half) std::ranges::transform(sum, givers[i - half - 1], sum.begin(), std::minus());
      if (std::ranges::max(givers[i]) == 0) continue;
      for (std::size_t t = 0; t < p.columns; ++t) p[i][t] += static_cast<float>(tau * scope.chosen[t] * sum[t]);
      normalize(p[i]);
    }
  };
}

}  // namespace topicsmith
