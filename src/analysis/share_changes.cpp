#include "topicsmith/analysis/share_changes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/analysis/regression.h"

namespace topicsmith {
namespace {

// Of T topics, one has surely changed at p ≤ 0.01 / T (Bonferroni), and likely at p ≤ min(0.02, 1 / T).
constexpr double kSureChangeChance = 0.01;
constexpr double kLikelyChangeChance = 0.02;

/// Copies and passages have been sifted out by now, but a client's periods have not.
Clusters clusters_left(const Population& population, const Context& context) {
  if (!population.indexed.has_copies) return population.clusters.get(context);
  Clusters alone(population.indexed.corpus.size());
  std::iota(alone.begin(), alone.end(), 0);
  return alone;
}

}  // namespace

std::vector<ShareChange> share_changes(const Population& population, OldAndRecent documents,
                                       const std::set<std::string>& new_topics, const Context& context) {
  std::vector<std::size_t> all;
  for (std::vector<std::size_t>* side : {&documents.old, &documents.recent}) {
    std::erase_if(*side, [&](std::size_t document) { return !population.indexed.assignment.has_weights(document); });
    if (side->empty()) return {};
    all.insert(all.end(), side->begin(), side->end());
  }
  const Clusters clusters = clusters_left(population, context);
  const ClusteredSample both(all, clusters);
  const ClusteredSample recent(documents.recent, clusters);
  const ShareSpread spread(both, population.topics.size(), population);
  const std::vector<Estimate> before = mean_shares({documents.old, clusters}, spread, population, context);
  const std::vector<Estimate> after = mean_shares(recent, spread, population, context);
  const std::vector<double> chances = spread.chances(recent, [&](std::size_t t) { return after[t].mean; });
  std::vector<ShareChange> changes;
  for (std::size_t t = 0; t < before.size(); ++t) {
    const Estimate& a = after[t];
    const Estimate& b = before[t];
    // Newcombe's interval of a difference keeps the skew of the two.
    ShareChange change{population.topic(t).id,
                       population.topic(t).name,
                       b.mean,
                       a.mean,
                       a.mean - b.mean - std::hypot(a.mean - a.low, b.high - b.mean),
                       a.mean - b.mean + std::hypot(a.high - a.mean, b.mean - b.low),
                       chances[t]};
    change.is_new = a.mean > b.mean && new_topics.contains(change.id);
    change.is_sure = change.is_new || change.p <= ratio(kSureChangeChance, before.size());
    if (change.is_sure || (a.mean > b.mean && change.p <= std::min(kLikelyChangeChance, ratio(1, before.size()))))
      changes.push_back(std::move(change));
  }
  std::ranges::stable_sort(changes, {},
                           [](const ShareChange& c) { return std::pair(c.p, -std::abs(c.after - c.before)); });
  return changes;
}

}  // namespace topicsmith
