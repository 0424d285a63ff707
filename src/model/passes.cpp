#include "topicsmith/model/passes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

constexpr double kTolerance = 1e-3;        // the perplexity has settled when a pass changes it by a smaller share
constexpr double kSampleTolerance = 5e-3;  // what later passes over a sample gain is mostly a closer fit to that sample
constexpr int kMaxPasses = 200;

/// A random start lingers on a plateau, and a schedule must run its course.
int least_passes(const LevelPlan& plan) {
  int least = plan.start == StartKind::kRandom && !plan.online ? 15 : 3;
  for (const RegularizerSpec& spec : plan.regularizers) least = std::max(least, spec.settled() + 2);
  return least;
}

SamplePlan samples_for(const LevelPlan& plan, const Collection& collection) {
  // Topics for appended documents would find few of them in a sample.
  const bool favours_some = plan.inherited && plan.inherited->known_documents > 0;
  if (!plan.takes_samples || plan.passes || collection.has_transactions() || favours_some) return {collection.size()};
  return plan_samples(collection, plan.subjects, plan.inherited || plan.continued);
}

/// The share of the documents that are neither empty nor copies, as far as a few thousand show.
double share_of_distinct(const Collection& collection) {
  const std::vector<std::size_t> probed = spread_sample(collection.size(), 2000);
  const SparseMatrix counts = collection.read(probed, {}).tokens;
  std::size_t distinct = 0;
  for (std::size_t i = 0; i < probed.size(); ++i) {
    const bool is_copy = collection.has_corpus() && collection.corpus().weight(probed[i]).is_copy;
    if (!is_copy && counts.cells(i).size() > 0) ++distinct;
  }
  return ratio(distinct, probed.size());
}

}  // namespace

SamplePlan plan_samples(const Collection& collection, std::size_t topics, bool goes_on) {
  const std::size_t all = collection.size();
  if (!is_large(all)) return {all};
  const auto distinct = static_cast<std::size_t>(share_of_distinct(collection) * static_cast<double>(all));
  if (!is_large(distinct)) return {all};
  SamplePlan plan = SamplePlan::of(distinct, topics, goes_on);
  plan.first = plan.first * all / distinct;
  for (std::size_t& size : plan.later) size = size * all / distinct;
  return plan;
}

Passes::Passes(const LevelPlan& plan, const Collection& collection)
    : samples_(samples_for(plan, collection)),
      is_fixed_(plan.passes.has_value()),
      tolerance_(samples_.later.empty() ? kTolerance : kSampleTolerance),
      least_(least_passes(plan)),
      most_(plan.passes.value_or(least_ + kMaxPasses)),
      expected_(plan.passes.value_or(std::max(least_, 25))) {}

double Passes::progress(double done) const {
  const auto later = [&](std::size_t passes) {
    const auto sizes = std::span(samples_.later).first(passes);
    return ratio(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}), samples_.first);
  };
  const double all = (is_settling() ? expected_ : settling_) + later(samples_.later.size());
  return (settling_ + later(grown_) + (is_settling() ? done : done * ratio(next_size(), samples_.first))) / all;
}

void Passes::note(std::span<const double> perplexities, double renewed) {
  if (!is_settling()) {
    ++grown_;
    return;
  }
  if (++settling_ < least_ || is_fixed_) return;
  const double change = std::abs(perplexities[perplexities.size() - 2] / perplexities.back() - 1) / renewed;
  converged_ = change < tolerance_;
  // The change falls about as the square of the pass's number.
  expected_ = std::clamp<double>(settling_ * std::sqrt(change / tolerance_), settling_ + 1, most_ + 1);
}

void Passes::transfer_state(const Transfer& transfer) {
  transfer(expected_);
  transfer(settling_);
  transfer(grown_);
  transfer(converged_);
}

}  // namespace topicsmith
