#include "topicsmith/model/regularizers/topic_selection.h"

#include <algorithm>

namespace topicsmith {

kernels::ThetaHook TopicSelection::theta_term(Strength strength, const Scope& scope) const {
  require_parameter(strength.tau < 1, kName, "removes the topics lighter than τ times the mean, so τ must be below 1");
  double mean = 0;
  for (const std::size_t t : scope.named) mean += ratio(scope.topics[t].mass, scope.named.size());
  std::vector<float> cuts;
  for (std::size_t t = 0; t < scope.topics.size(); ++t) {
    const double cut = strength.factor * strength.tau * ratio(mean, scope.topics[t].mass);
    cuts.push_back(scope.chosen[t] * static_cast<float>(std::clamp(cut, -1e9, 1e9)));
  }
  return [cuts](const kernels::InnerPass& pass, std::span<float> sum) {
    pass.for_each_topic([&](std::size_t k, std::size_t t) { sum[k] -= cuts[t] * pass.n_td[k]; });
  };
}

}  // namespace topicsmith
