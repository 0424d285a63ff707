#include "topicsmith/model/growing_samples.h"

#include <algorithm>

#include "topicsmith/model/sample.h"

namespace topicsmith {

SamplePlan SamplePlan::of(std::size_t documents, std::size_t topics, bool goes_on) {
  constexpr std::size_t kLeastSample = 30'000;
  constexpr std::size_t kDocumentsOfTopic = 30;
  constexpr std::size_t kGrowth = 4;
  constexpr std::size_t kPassesOfSize = 2;
  // Topics that a model has already may be small, and one that the sample lacks would be lost.
  SamplePlan plan{std::max({kLeastSample, kDocumentsOfTopic * topics, goes_on ? documents / 8 : 0})};
  if (2 * plan.first > documents) return {documents};
  for (std::size_t size = kGrowth * plan.first; 3 * size <= documents; size *= kGrowth)
    plan.later.insert(plan.later.end(), kPassesOfSize, size);
  plan.later.insert(plan.later.end(), kPassesOfSize, documents);
  return plan;
}

const Collection& GrowingSamples::of_size(std::size_t documents, const Context& context) {
  if (documents >= whole_.size()) return whole_;
  if (!samples_.contains(documents))
    samples_.emplace(documents, whole_.sample(spread_sample(whole_.size(), documents), context));
  return samples_.at(documents);
}

}  // namespace topicsmith
