#include "topicsmith/analysis/significance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "topicsmith/base/context.h"

namespace topicsmith {
namespace {

constexpr std::size_t kBins = 48;  // of equal width in √x, since most shares are small

struct BinGap {
  double probability;
  double gap;  // its mean less that of all the bins
};

struct WeighedDraws {
  double count;
  double weight;
};

/// K(λ) and its first two derivatives. The bins ascend.
std::array<double, 3> cumulants(std::span<const BinGap> bins, std::span<const WeighedDraws> draws, double seen,
                                double lambda) {
  std::array<double, 3> total{-lambda * seen, -seen, 0};
  for (const auto [count, weight] : draws) {
    const double largest = lambda * weight * (lambda * weight > 0 ? bins.back() : bins.front()).gap;
    std::array<double, 3> sums{};
    for (const auto [probability, gap] : bins) {
      const double term = probability * std::exp(lambda * weight * gap - largest);
      sums = {sums[0] + term, sums[1] + term * gap, sums[2] + term * gap * gap};
    }
    const double mean = sums[1] / sums[0];
    total[0] += count * (largest + std::log(sums[0]));
    total[1] += count * weight * mean;
    total[2] += count * weight * weight * std::max(0.0, sums[2] / sums[0] - mean * mean);
  }
  return total;
}

// For independent draws of a share x with weights w, whose sum was seen to be s, let K(λ) = Σ ln E exp(λ w x) − λ s. It
// is convex, and least at the saddlepoint λ*, where K′ = 0. Then (Barndorff-Nielsen)
//
//   r = √(−2 K(λ*)),   u = |λ*| √K″(λ*),   r* = r + ln(u / r) / r,   p = erfc(r* / √2).
//
// For normal shares u = r, which gives the z-test. The expectation runs over the bins, so a test costs the same for any
// corpus, and it reaches the small p that a table of thousands of cells needs, where resampling could not.
double saddlepoint_chance(std::span<const BinGap> bins, std::span<const WeighedDraws> draws, double seen) {
  double low = -1e4;
  double high = 1e4;
  for (int step = 0; step < 30; ++step)
    (cumulants(bins, draws, seen, (low + high) / 2)[1] > 0 ? high : low) = (low + high) / 2;
  const std::array<double, 3> tilted = cumulants(bins, draws, seen, low);
  const double r = std::sqrt(2 * std::max(0.0, -tilted[0]));
  const double u = std::abs(low) * std::sqrt(tilted[2]);
  const double bound = std::min(1.0, 2 * std::exp(-r * r / 2));  // Chernoff's, which holds at the very edge too
  // Near the overall mean ln(u / r) / r is unstable, and no such p matters.
  return r < 0.5 || u == 0 ? bound : std::min(bound, std::erfc((r + std::log(u / r) / r) / std::numbers::sqrt2));
}

}  // namespace

/// How a group of n of the N documents lies in the clusters.
struct ShareSpread::Shape {
  Bands own;
  Bands rest;
  double documents = 0;
  double others = 0;
  // The variance of its mean less the overall one, for shares of variance 1:
  double if_unlike = 0;  // with ρ = 0, 1/n − 1/N
  double if_alike = 0;   // with ρ = 1, Σ (k/n − size/N)², which is small for clusters that span the groups
};

void ShareSpread::Bands::add(std::size_t size, double times) {
  Band& band = by_size.at(std::bit_width(size) / 2);
  band.documents += times * static_cast<double>(size);
  band.squares += times * static_cast<double>(size * size);
}

ShareSpread::ShareSpread(const ClusteredSample& all, std::size_t topics, SharesOf shares_of)
    : all_(all),
      sizes_(all.id(all.clusters() - 1) + 1),
      probabilities_(topics, kBins),
      sums_(topics, kBins),
      means_(topics),
      centres_(topics),
      variances_(topics),
      likenesses_(topics) {
  std::vector<float> shares(topics);
  std::vector<double> own(topics);  // one cluster's Σ x and Σ x²
  std::vector<double> own_squares(topics);
  std::vector<std::size_t> own_topics;
  std::vector<double> within(topics);  // Σ (x − its cluster's mean)²
  // Of many topics a document has few, so the zeros are counted at the end.
  std::vector<std::size_t> holders(topics);
  for (std::size_t cluster = 0; cluster < all.clusters(); ++cluster) {
    const std::size_t size = sizes_[all.id(cluster)] = all.places(cluster).size();
    const double weight = ratio(1, size * all.clusters());
    bands_.add(size, 1);
    for (const std::size_t place : all.places(cluster)) {
      shares_of(all.documents()[place], shares);
      for (std::size_t t = 0; t < topics; ++t) {
        if (shares[t] <= 0) continue;
        const std::size_t bin = std::min(kBins - 1, static_cast<std::size_t>(std::sqrt(shares[t]) * kBins));
        probabilities_[t][bin] += weight;
        sums_[t][bin] += weight * shares[t];
        ++holders[t];
        if (own[t] == 0) own_topics.push_back(t);
        own[t] += shares[t];
        own_squares[t] += double{shares[t]} * shares[t];
      }
    }
    for (const std::size_t t : own_topics) {
      if (size > 1) within[t] += own_squares[t] - ratio(own[t] * own[t], size);
      centres_[t] += weight * own[t];
      means_[t] += std::exchange(own[t], 0);
      variances_[t] += weight * std::exchange(own_squares[t], 0);
    }
    own_topics.clear();
  }
  const std::size_t documents = all.documents().size();
  for (std::size_t t = 0; t < topics; ++t) {
    if (holders[t] < documents)
      probabilities_[t][0] += 1 - std::accumulate(probabilities_[t].begin(), probabilities_[t].end(), 0.0);
    means_[t] = ratio(means_[t], documents);
    variances_[t] = std::max(0.0, variances_[t] - centres_[t] * centres_[t]);
    likenesses_[t] = std::clamp(1 - ratio(ratio(within[t], documents - all.clusters()), variances_[t]), 0.0, 1.0);
  }
}

std::vector<double> ShareSpread::chances(const ClusteredSample& group,
                                         FunctionRef<double(std::size_t)> group_mean) const {
  const auto all = static_cast<double>(all_.documents().size());
  const auto count = static_cast<double>(group.documents().size());
  std::vector<double> found(topics(), 1);
  if (count == all) return found;
  Shape shape{.rest = bands_, .documents = count, .others = all - count, .if_unlike = 1 / count - 1 / all};
  for (const Bands::Band& band : bands_.by_size) shape.if_alike += band.squares / (all * all);
  for (std::size_t cluster = 0; cluster < group.clusters(); ++cluster) {
    const std::size_t size = sizes_[group.id(cluster)];
    const std::size_t members = group.places(cluster).size();
    shape.own.add(members, 1);
    shape.rest.add(size, -1);
    shape.rest.add(size - members, 1);
    shape.if_alike += ratio(members, count) * (ratio(members, count) - 2 * ratio(size, all));
  }
  for (std::size_t t = 0; t < topics(); ++t) found[t] = chance(t, shape, group_mean(t) - means_[t]);
  return found;
}

double ShareSpread::chance(std::size_t topic, const Shape& shape, double gap) const {
  std::vector<BinGap> bins;
  double binned_variance = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const double probability = probabilities_[topic][bin];
    if (probability == 0) continue;
    bins.push_back({probability, sums_[topic][bin] / probability - centres_[topic]});
    binned_variance += probability * bins.back().gap * bins.back().gap;
  }
  if (binned_variance < 1e-12) return 1;
  // The gap is Σ c x, with c = 1/n − 1/N in the group and −1/N outside. k documents of a cluster vary as k / w draws of
  // the weight w c, where w = 1 + ρ (k − 1): copies as one draw of the weight k c.
  std::vector<WeighedDraws> draws;
  double squares = 0;
  const auto add_draws = [&](const Bands& bands, double each) {
    double count = 0;
    for (const auto [documents, sizes] : bands.by_size) {
      if (documents == 0) continue;
      const double weight = std::lerp(1.0, sizes / documents, likeness(topic));
      draws.push_back({documents / weight, weight * each});
      count += documents / weight;
      squares += documents * weight * each * each;
    }
    return count;
  };
  const double own_draws = add_draws(shape.own, shape.if_unlike);
  const double other_draws = add_draws(shape.rest, -1 / (shape.documents + shape.others));
  // They are scaled to vary as the gap does, which is never taken to be surer than for independent documents. The bins
  // hide some variance, so they count as fewer.
  const double wanted = std::max(shape.if_unlike, std::lerp(shape.if_unlike, shape.if_alike, likeness(topic)));
  const double scale = squares / wanted * std::min(1.0, binned_variance / variance(topic));
  const double unit = std::min(own_draws, other_draws);  // keeps λ near 1
  for (WeighedDraws& own : draws) own = {own.count * scale, own.weight * unit};
  // However far off the smaller side is, all its draws may have come from the last bin in that direction.
  const bool is_high = (gap > 0) == (own_draws <= other_draws);
  const double edge = std::pow((is_high ? bins.back() : bins.front()).probability, unit);
  return std::max(edge, saddlepoint_chance(bins, draws, gap * unit * scale));
}

std::vector<bool> discoveries(std::span<const double> p_values) {
  std::vector<double> sorted(p_values.begin(), p_values.end());
  std::ranges::sort(sorted);
  double limit = -1;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (sorted[i] <= 0.05 * ratio(i + 1, sorted.size())) limit = sorted[i];
  }
  std::vector<bool> found;
  for (const double p : p_values) found.push_back(p <= limit);
  return found;
}

}  // namespace topicsmith
