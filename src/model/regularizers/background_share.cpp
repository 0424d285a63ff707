#include "topicsmith/model/regularizers/background_share.h"

#include <algorithm>

#include "topicsmith/kernels/counters.h"
#include "topicsmith/model/model.h"

namespace topicsmith {

kernels::ThetaHook BackgroundShare::theta_term(Strength strength, const Scope& scope) const {
  const std::span<const Topic> topics = scope.topics;
  const auto subjects = subject_count(topics);
  require_parameter(subjects < topics.size(), kName, "needs a background topic; add ‹background=1›");
  require_parameter(
      share > 0 && share < 1 && strength.tau > 0 && strength.tau <= 1000 && scope.named.size() == subjects, kName,
      "needs a share between 0 and 1 and a τ from 0 to 1000, and takes no topics");
  const double tau = strength.factor * strength.tau;
  const auto live = std::ranges::count(topics.subspan(subjects), false, &Topic::dead);
  std::vector<float> backgrounds;
  for (const Topic& topic : topics.subspan(subjects))
    backgrounds.push_back(topic.dead ? 0 : static_cast<float>(ratio(tau * share, live)));
  // It counts from the end, so it also serves a document's shortlist.
  return [backgrounds, all_subjects = static_cast<float>(tau * (1 - share))](const kernels::InnerPass& pass,
                                                                             std::span<float> sum) {
    const std::span<float> own = sum.first(sum.size() - backgrounds.size());
    if (!kernels::add_in_proportion(own, all_subjects * pass.length)) {
      const auto largest = std::ranges::max_element(pass.n_td.first(own.size()));
      if (*largest > 0) own[static_cast<std::size_t>(largest - pass.n_td.begin())] += all_subjects * pass.length;
    }
    for (std::size_t i = 0; i < backgrounds.size(); ++i) sum[own.size() + i] += backgrounds[i] * pass.length;
  };
}

}  // namespace topicsmith
