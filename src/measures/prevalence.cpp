#include "topicsmith/measures/prevalence.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

constexpr std::size_t kResamples = 400;
constexpr std::size_t kBuckets = 256;
constexpr std::size_t kBins = 48;

/// Row 0 has the sums of the items' values, and each other row those of a resample. Items are dealt at random into
/// buckets, which are resampled in their place, so the cost does not grow with the items.
Matrix<float> resampled_sums(std::size_t items, std::size_t width,
                             FunctionRef<void(std::size_t, std::span<float>)> values_of, const Context& context) {
  const std::vector<std::size_t> order = shuffled_numbers(items, 1);
  Matrix<float> buckets(std::min(items, kBuckets), width);
  parallel_for(context, {0, buckets.rows()}, 8, [&](Range piece) {
    std::vector<float> values(width);
    for (std::size_t bucket = piece.begin; bucket < piece.end; ++bucket) {
      for (std::size_t i = bucket; i < items; i += buckets.rows()) {
        values_of(order[i], values);
        std::ranges::transform(buckets[bucket], values, buckets[bucket].begin(), std::plus());
      }
    }
  });
  Matrix<float> draws(kResamples + 1, buckets.rows());
  std::ranges::fill(draws[0], 1.0F);
  Random random(items);
  for (std::size_t row = 1; row <= kResamples; ++row) {
    for (std::size_t i = 0; i < buckets.rows(); ++i) ++draws[row][random.below(buckets.rows())];
  }
  return times(draws, buckets, context);
}

/// With the resamples' variance.
std::pair<Estimate, double> estimate(const Matrix<float>& sums, FunctionRef<double(std::span<const float>)> statistic) {
  const double value = statistic(sums[0]);
  std::vector<double> values;
  double variance = 0;
  for (std::size_t row = 1; row <= kResamples; ++row)
    variance += ratio(std::pow(values.emplace_back(statistic(sums[row])) - value, 2), kResamples);
  return {{value, quantile(values, 0.025), quantile(values, 0.975)}, variance};
}

}  // namespace

std::vector<Estimate> mean_shares(std::span<const std::size_t> documents, std::size_t topics, SharesOf shares_of,
                                  const Context& context) {
  const Matrix<float> sums = resampled_sums(
      documents.size(), topics + 1,
      [&](std::size_t i, std::span<float> values) {
        shares_of(documents[i], values.first(topics));
        values[topics] = 1;
      },
      context);
  std::vector<Estimate> estimates;
  for (std::size_t t = 0; t < topics; ++t)
    estimates.push_back(estimate(sums, [&](std::span<const float> row) { return ratio(row[t], row[topics]); }).first);
  return estimates;
}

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
  // ln E exp(λ (x − mean)) is convex in λ, and its least value is minus the rate.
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
  const double draws =
      static_cast<double>(count) / (1 - ratio(count, documents_)) * std::min(1.0, binned_variance / variance(topic));
  const double r = std::sqrt(2 * draws * std::max(0.0, -std::log(std::max(tilted[0], 1e-300))));
  const double u = std::abs(low) * std::sqrt(draws * ratio(tilted[2], tilted[0]));
  const double bound = std::min(1.0, 2 * std::exp(-r * r / 2));  // Chernoff's, which holds at the very edge too
  return r < 0.5 || u == 0 ? bound : std::min(bound, std::erfc((r + std::log(u / r) / r) / std::numbers::sqrt2));
}

std::vector<Slope> share_slopes(std::span<const std::size_t> documents, std::span<const double> times,
                                std::size_t topics, SharesOf shares_of, const Context& context) {
  const double middle = mean_of(times);
  // y and xy for each topic, and then 1, x and x².
  const Matrix<float> sums = resampled_sums(
      documents.size(), 2 * topics + 3,
      [&](std::size_t i, std::span<float> values) {
        const auto x = static_cast<float>(times[i] - middle);
        shares_of(documents[i], values.first(topics));
        for (std::size_t t = 0; t < topics; ++t) values[topics + t] = x * values[t];
        std::ranges::copy(std::array{1.0F, x, x * x}, values.last(3).begin());
      },
      context);
  const ShareSpread spread(documents, topics, shares_of);
  std::vector<Slope> slopes;
  for (std::size_t t = 0; t < topics; ++t) {
    const auto [slope, variance] = estimate(sums, [&](std::span<const float> row) {
      const double n = row[2 * topics];
      const double x = row[2 * topics + 1];
      return ratio(n * row[topics + t] - x * row[t], n * row[2 * topics + 2] - x * x);
    });
    // The bootstrap is too sure of a topic that few documents have, so its variance is at least that under no trend.
    const double error = std::sqrt(std::max(variance, ratio(spread.variance(t), sums[0].back())));
    slopes.push_back({slope, error > 1e-7 ? std::erfc(std::abs(slope.mean) / error / std::numbers::sqrt2) : 1});
  }
  return slopes;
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
