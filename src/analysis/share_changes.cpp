#include "topicsmith/analysis/share_changes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/analysis/bootstrap.h"

namespace topicsmith {
namespace {

// Of T topics, one has surely changed at p ≤ 0.01 / T (Bonferroni), and likely at p ≤ min(0.02, 1 / T).
constexpr double kSureChangeChance = 0.01;
constexpr double kLikelyChangeChance = 0.02;

/// Resampling is sure of a topic that no document has, though n documents miss a share of 3 / n once in twenty times.
std::vector<Estimate> shares_among(std::span<const std::size_t> documents, const Population& population,
                                   const Context& context) {
  std::vector<Estimate> shares = mean_shares(documents, population.topics.size(), population, context);
  const double missed = std::min(1.0, ratio(3, documents.size()));
  for (Estimate& share : shares) {
    share.low = std::min(share.low, 1 - missed);
    share.high = std::max(share.high, missed);
  }
  return shares;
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
  const std::vector<Estimate> before = shares_among(documents.old, population, context);
  const std::vector<Estimate> after = shares_among(documents.recent, population, context);
  const ShareSpread spread(all, before.size(), population);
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
                       spread.chance(t, documents.recent.size(), a.mean)};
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
