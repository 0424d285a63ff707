#include "topicsmith/base/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/base/context.h"
#include "topicsmith/base/hash.h"

namespace topicsmith {

double mean_of(std::span<const double> values) {
  return ratio(std::accumulate(values.begin(), values.end(), 0.0), values.size());
}

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   position - static_cast<double>(below));
}

Estimate bootstrap_mean(std::span<const double> values) {
  Random random(1);
  std::vector<double> means(2000);
  for (double& mean : means) {
    for (std::size_t i = 0; i < values.size(); ++i) mean += values[random.below(values.size())];
    mean = ratio(mean, values.size());
  }
  return {mean_of(values), quantile(means, 0.025), quantile(means, 0.975)};
}

}  // namespace topicsmith
