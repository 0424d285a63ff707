#include "topicsmith/analysis/bootstrap.h"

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
    slopes.push_back(
        {slope, spread.mean(t), error > 1e-7 ? std::erfc(std::abs(slope.mean) / error / std::numbers::sqrt2) : 1});
  }
  return slopes;
}

}  // namespace topicsmith
