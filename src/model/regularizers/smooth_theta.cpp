#include "topicsmith/model/regularizers/smooth_theta.h"

#include <algorithm>
#include <cmath>

namespace topicsmith {

kernels::ThetaHook SmoothTheta::theta_term(Strength strength, const Scope& scope) const {
  const double tau =
      strength.absolute ? strength.tau : added_share(strength.tau) * ratio(scope.mean_length, scope.chosen_count);
  const bool spares_short = !strength.absolute && tau < 0;
  return [*this, tau, spares_short, mean_length = scope.mean_length, chosen = scope.chosen](
             const kernels::InnerPass& pass, std::span<float> sum) {
    const auto scale = static_cast<float>(spares_short ? tau * std::min(1.0, pass.length / mean_length) : tau);
    if (power) {
      const auto p = static_cast<float>(*power);
      for (std::size_t t = 0; t < sum.size(); ++t) sum[t] += scale * chosen[t] * p * std::pow(pass.theta[t], p);
    } else {
      for (std::size_t t = 0; t < sum.size(); ++t) sum[t] += scale * chosen[t];
    }
  };
}

}  // namespace topicsmith
