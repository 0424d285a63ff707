#include "topicsmith/model/regularizers/background_share.h"

#include <algorithm>

#include "topicsmith/model/model.h"

namespace topicsmith {

kernels::ThetaHook BackgroundShare::theta_term(Strength strength, const Scope& scope) const {
  const std::span<const Topic> topics = scope.topics;
  const auto subjects = subject_count(topics);
  require_parameter(subjects < topics.size(), kName, "needs a background topic; add --background 1");
  require_parameter(
      share > 0 && share < 1 && strength.tau > 0 && strength.tau <= 1000 && scope.named.size() == subjects, kName,
      "needs a share between 0 and 1 and a τ from 0 to 1000, and takes no topics");
  const double tau = strength.factor * strength.tau;
  const auto live = std::ranges::count(topics.subspan(subjects), false, &Topic::dead);
  return [topics, subjects, each_background = static_cast<float>(ratio(tau * share, live)),
          all_subjects = static_cast<float>(tau * (1 - share))](const kernels::InnerPass& pass, std::span<float> sum) {
    float kept = 0;
    for (float& value : sum.first(subjects)) kept += value = std::max(value, 0.0F);
    const float added = all_subjects * pass.length;
    if (kept > 1e-20F * added) {
      for (float& value : sum.first(subjects)) value *= 1 + added / kept;
    } else if (const std::size_t t = largest_subject(pass.n_td, topics); pass.n_td[t] > 0) {
      sum[t] += added;
    }
    for (std::size_t t = subjects; t < sum.size(); ++t) sum[t] += topics[t].dead ? 0 : each_background * pass.length;
  };
}

}  // namespace topicsmith
