#include "topicsmith/analysis/significance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "topicsmith/base/context.h"

namespace topicsmith {
namespace {

constexpr std::size_t kBins = 48;  // of equal width in √x, since most shares are small

struct BinGap {
  double probability;
  double gap;  // its mean less the group's
};

struct WeighedDraws {
  double count;
  double weight;
};

/// K(λ) and its first two derivatives. The bins ascend.
std::array<double, 3> cumulants(std::span<const BinGap> bins, std::span<const WeighedDraws> draws, double lambda) {
  std::array<double, 3> total{};
  for (const auto [count, weight] : draws) {
    const double largest = lambda * weight * (lambda > 0 ? bins.back() : bins.front()).gap;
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

// For independent draws of a share x with weights w, and the group's mean m, let K(λ) = Σ ln E exp(λ w (x − m)). It is
// convex, and least at the saddlepoint λ*, where K′ = 0. Then (Barndorff-Nielsen)
//
//   r = √(−2 K(λ*)),   u = |λ*| √K″(λ*),   r* = r + ln(u / r) / r,   p = erfc(r* / √2).
//
// For normal shares u = r, which gives the z-test. The expectation runs over the bins, so a test costs the same for any
// corpus, and it reaches the small p that a table of thousands of cells needs, where resampling could not.
double saddlepoint_chance(std::span<const BinGap> bins, std::span<const WeighedDraws> draws) {
  double low = -1e4;
  double high = 1e4;
  for (int step = 0; step < 30; ++step)
    (cumulants(bins, draws, (low + high) / 2)[1] > 0 ? high : low) = (low + high) / 2;
  const std::array<double, 3> tilted = cumulants(bins, draws, low);
  const double r = std::sqrt(2 * std::max(0.0, -tilted[0]));
  const double u = std::abs(low) * std::sqrt(tilted[2]);
  const double bound = std::min(1.0, 2 * std::exp(-r * r / 2));  // Chernoff's, which holds at the very edge too
  // Near the overall mean ln(u / r) / r is unstable, and no such p matters.
  return r < 0.5 || u == 0 ? bound : std::min(bound, std::erfc((r + std::log(u / r) / r) / std::numbers::sqrt2));
}

}  // namespace

/// How a group of n of the N documents lies in the clusters.
struct ShareSpread::Shape {
  /// Clusters of which it has about the same number k.
  struct Band {
    double documents = 0;  // Σ k
    double squares = 0;    // Σ k²
  };

  std::map<std::size_t, Band> bands;
  // The variance of its mean less the overall one, for shares of variance 1:
  double if_unlike = 0;  // with ρ = 0, 1/n − 1/N
  double if_alike = 0;   // with ρ = 1, Σ (k/n − size/N)², which is small for clusters that span the groups
};

ShareSpread::ShareSpread(const ClusteredSample& all, std::size_t topics, SharesOf shares_of)
    : all_(all),
      sizes_(all.id(all.clusters() - 1) + 1),
      counts_(topics, kBins),
      sums_(topics, kBins),
      means_(topics),
      variances_(topics),
      likenesses_(topics) {
  const std::size_t documents = all.documents().size();
  std::vector<float> shares(topics);
  std::vector<double> squares(topics);
  std::vector<double> between(topics);  // Σ over clusters of (Σ x)² / size
  std::vector<double> own(topics);
  for (std::size_t cluster = 0; cluster < all.clusters(); ++cluster) {
    for (const std::size_t place : all.places(cluster)) {
      shares_of(all.documents()[place], shares);
      for (std::size_t t = 0; t < topics; ++t) {
        const std::size_t bin = std::min(kBins - 1, static_cast<std::size_t>(std::sqrt(shares[t]) * kBins));
        counts_[t][bin] += 1;
        sums_[t][bin] += shares[t];
        own[t] += shares[t];
        squares[t] += double{shares[t]} * shares[t];
      }
    }
    const auto size = static_cast<double>(sizes_[all.id(cluster)] = all.places(cluster).size());
    squared_sizes_ += size * size;
    for (std::size_t t = 0; t < topics; ++t) {
      between[t] += own[t] * own[t] / size;
      means_[t] += std::exchange(own[t], 0);
    }
  }
  for (std::size_t t = 0; t < topics; ++t) {
    means_[t] = ratio(means_[t], documents);
    variances_[t] = std::max(0.0, ratio(squares[t], documents) - means_[t] * means_[t]);
    const double within = ratio(squares[t] - between[t], documents - all.clusters());
    likenesses_[t] = std::clamp(1 - ratio(within, variances_[t]), 0.0, 1.0);
  }
}

ShareSpread::Shape ShareSpread::shape_of(const ClusteredSample& group, bool of_the_rest) const {
  const auto all = static_cast<double>(all_.documents().size());
  const auto own = static_cast<double>(group.documents().size());
  const double count = of_the_rest ? all - own : own;
  Shape shape{.if_unlike = 1 / count - 1 / all, .if_alike = squared_sizes_ / (all * all)};
  const auto add = [&](std::size_t id, std::size_t members) {
    if (members == 0) return;
    const auto k = static_cast<double>(members);
    Shape::Band& band = shape.bands[std::bit_width(members) / 2];
    band.documents += k;
    band.squares += k * k;
    shape.if_alike += k / count * (k / count - 2 * static_cast<double>(sizes_[id]) / all);
  };
  if (of_the_rest) {
    std::vector<std::size_t> rest = sizes_;
    for (std::size_t c = 0; c < group.clusters(); ++c) rest[group.id(c)] -= group.places(c).size();
    for (std::size_t id = 0; id < rest.size(); ++id) add(id, rest[id]);
  } else {
    for (std::size_t c = 0; c < group.clusters(); ++c) add(group.id(c), group.places(c).size());
  }
  return shape;
}

std::vector<double> ShareSpread::chances(const ClusteredSample& group,
                                         FunctionRef<double(std::size_t)> group_mean) const {
  const std::size_t count = group.documents().size();
  const std::size_t rest = all_.documents().size() - count;
  std::vector<double> found(topics(), 1);
  if (rest == 0) return found;
  // The others are as far off, and if they are fewer they are more like independent draws.
  const Shape shape = shape_of(group, rest < count);
  for (std::size_t t = 0; t < topics(); ++t)
    found[t] =
        chance(t, shape, rest < count ? means_[t] - (group_mean(t) - means_[t]) * ratio(count, rest) : group_mean(t));
  return found;
}

double ShareSpread::chance(std::size_t topic, const Shape& shape, double mean) const {
  std::vector<BinGap> bins;
  double binned_variance = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    if (counts_[topic][bin] == 0) continue;
    const double share = sums_[topic][bin] / counts_[topic][bin];
    bins.push_back({ratio(counts_[topic][bin], all_.documents().size()), share - mean});
    binned_variance += bins.back().probability * (share - means_[topic]) * (share - means_[topic]);
  }
  if (binned_variance < 1e-12) return 1;
  // k documents of a cluster vary as k / w draws of the weight w = 1 + ρ (k − 1): copies as one draw of the weight k.
  std::vector<WeighedDraws> draws;
  double documents = 0;
  double count = 0;
  double squares = 0;
  for (const auto& [size, band] : shape.bands) {
    const double weight = std::lerp(1.0, band.squares / band.documents, likeness(topic));
    draws.push_back({band.documents / weight, weight});
    documents += band.documents;
    count += band.documents / weight;
    squares += band.documents * weight;
  }
  // They are scaled to vary as the difference does, which is never taken to be surer than for independent documents.
  // The bins hide some variance, so they count as fewer.
  const double wanted = std::max(shape.if_unlike, std::lerp(shape.if_unlike, shape.if_alike, likeness(topic)));
  const double scale = squares / (documents * documents) / wanted * std::min(1.0, binned_variance / variance(topic));
  for (WeighedDraws& own : draws) own = {own.count * scale, own.weight * count / documents};
  // However far off the group is, all its draws may have come from the last bin on its side.
  const double edge = std::pow((mean > means_[topic] ? bins.back() : bins.front()).probability, count);
  return std::max(edge, saddlepoint_chance(bins, draws));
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
