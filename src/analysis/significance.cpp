#include "topicsmith/analysis/significance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "topicsmith/base/context.h"

namespace topicsmith {
namespace {

constexpr std::size_t kBins = 48;  // of equal width in √x, since most shares are small

}  // namespace

ShareSpread::ShareSpread(std::span<const std::size_t> documents, std::size_t topics, SharesOf shares_of)
    : documents_(documents.size()), counts_(topics, kBins), sums_(topics, kBins), means_(topics), squares_(topics) {
  std::vector<float> shares(topics);
  for (const std::size_t document : documents) {
    shares_of(document, shares);
    for (std::size_t t = 0; t < topics; ++t) {
      const std::size_t bin = std::min(kBins - 1, static_cast<std::size_t>(std::sqrt(shares[t]) * kBins));
      counts_[t][bin] += 1;
      sums_[t][bin] += shares[t];
      means_[t] += ratio(shares[t], documents_);
      squares_[t] += ratio(shares[t] * shares[t], documents_);
    }
  }
}

// For n independent draws of a share x, and the group's mean m, let K(λ) = ln E exp(λ (x − m)). It is convex, and least
// at the saddlepoint λ*, where K′ = 0: weighted by exp(λ* x), the shares have the mean m. Then (Barndorff-Nielsen)
//
//   r = √(−2n K(λ*)),   u = |λ*| √(n K″(λ*)),   r* = r + ln(u / r) / r,   p = erfc(r* / √2).
//
// For normal shares u = r, which gives the z-test. The expectation runs over the bins, so a test costs the same for any
// corpus, and it reaches the small p that a table of thousands of cells needs, where resampling could not.
double ShareSpread::chance(std::size_t topic, std::size_t count, double mean) const {
  if (count >= documents_) return 1;
  if (2 * count > documents_) {  // the others are as far off, and are more like independent draws
    return chance(
        topic, documents_ - count,
        ratio(means_[topic] * static_cast<double>(documents_) - mean * static_cast<double>(count), documents_ - count));
  }
  std::vector<std::pair<double, double>> points;  // a bin's probability, and its mean less the group's
  double binned_variance = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    if (counts_[topic][bin] == 0) continue;
    const double share = sums_[topic][bin] / counts_[topic][bin];
    points.emplace_back(ratio(counts_[topic][bin], documents_), share - mean);
    binned_variance += points.back().first * (share - means_[topic]) * (share - means_[topic]);
  }
  if (binned_variance < 1e-12) return 1;
  // E exp(λ (x − m)) and its first two derivatives. The first has the sign of K′, so bisection finds λ*.
  const auto moments = [&](double lambda) {
    std::array<double, 3> sums{};
    for (const auto& [weight, gap] : points) {
      const double term = weight * std::exp(std::min(lambda * gap, 600.0));
      sums = {sums[0] + term, sums[1] + term * gap, sums[2] + term * gap * gap};
    }
    return sums;
  };
  double low = -1e4;
  double high = 1e4;
  for (int step = 0; step < 30; ++step) (moments((low + high) / 2)[1] > 0 ? high : low) = (low + high) / 2;
  const std::array<double, 3> tilted = moments(low);
  // Drawing without replacement varies less, as more draws would. The bins hide some variance, so they count as fewer.
  const double draws =
      static_cast<double>(count) / (1 - ratio(count, documents_)) * std::min(1.0, binned_variance / variance(topic));
  const double r = std::sqrt(2 * draws * std::max(0.0, -std::log(std::max(tilted[0], 1e-300))));
  const double u = std::abs(low) * std::sqrt(draws * ratio(tilted[2], tilted[0]));
  const double bound = std::min(1.0, 2 * std::exp(-r * r / 2));  // Chernoff's, which holds at the very edge too
  // However far off the group is, all its draws may have come from the last bin on its side.
  const double edge = std::pow((mean > means_[topic] ? points.back() : points.front()).first, count);
  // Near the overall mean ln(u / r) / r is unstable, and no such p matters.
  return std::max(
      edge, r < 0.5 || u == 0 ? bound : std::min(bound, std::erfc((r + std::log(u / r) / r) / std::numbers::sqrt2)));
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
