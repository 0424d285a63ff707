#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "topicsmith/analysis/bootstrap.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/corpus/date.h"

namespace topicsmith::test {
namespace {

std::vector<std::size_t> first_numbers(std::size_t count) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST(Prevalence, TheIntervalIsThatOfAMean) {
  const auto halves = [](std::size_t d, std::span<float> shares) { shares[0] = static_cast<float>(d % 2); };
  for (const std::size_t count : {100, 10'000}) {
    const Estimate found = mean_shares(first_numbers(count), 1, halves, {}).front();
    EXPECT_NEAR(found.mean, 0.5, 1e-6);
    EXPECT_NEAR((found.high - found.low) / (2 * 1.96 * 0.5 / std::sqrt(count)), 1, 0.2);
  }
}

TEST(Prevalence, TheChanceIsTheSaddlepointApproximation) {
  const ShareSpread spread(first_numbers(1000), 1,
                           [](std::size_t d, std::span<float> shares) { shares[0] = d < 100 ? 1 : 0; });
  const double divergence = 0.3 * std::log(0.3 / 0.1) + 0.7 * std::log(0.7 / 0.9);
  const double r = std::sqrt(2 * divergence * 20 / 0.98);
  const double u = std::log(0.3 * 0.9 / (0.1 * 0.7)) * std::sqrt(0.3 * 0.7 * 20 / 0.98);
  EXPECT_NEAR(spread.chance(0, 20, 0.3), std::erfc((r + std::log(u / r) / r) / std::sqrt(2)), 1e-5);
  EXPECT_NEAR(spread.chance(0, 980, 94.0 / 980), spread.chance(0, 20, 0.3), 1e-5);
}

TEST(Prevalence, RandomGroupsOfARareTopicSeldomDiffer) {
  Random random(3);
  std::vector<float> shares(2000);
  for (float& share : shares) share = static_cast<float>(std::pow(random.uniform(), 40));
  const ShareSpread spread(first_numbers(2000), 1, [&](std::size_t d, std::span<float> own) { own[0] = shares[d]; });
  int small = 0;
  for (int draw = 0; draw < 2000; ++draw) {
    double sum = 0;
    for (int i = 0; i < 30; ++i) sum += shares[random.below(2000)];
    small += spread.chance(0, 30, sum / 30) < 0.01 ? 1 : 0;
  }
  EXPECT_NEAR(small, 20, 12);
}

TEST(Prevalence, ASlopeIsThatOfLeastSquares) {
  const std::vector<double> times{0, 0.5, 0.5, 1};
  const std::vector<float> shares{0.1, 0.2, 0.6, 0.5};
  EXPECT_NEAR(
      share_slopes(first_numbers(4), times, 1, [&](std::size_t d, std::span<float> own) { own[0] = shares[d]; }, {})[0]
          .mean,
      0.4, 1e-6);
}

TEST(Prevalence, DiscoveriesStepUp) {
  EXPECT_THAT(discoveries(std::vector{0.02, 0.9, 0.024, 0.045}), testing::ElementsAre(true, false, true, false));
}

TEST(Prevalence, Periods) {
  const auto name = [](Date date, Period period) { return period_name(period_of(date, period), period); };
  EXPECT_EQ(name(20250101, Period::kWeek), "2024-12-30");
  EXPECT_EQ(name(20240930, Period::kQuarter), "2024-Q3");
  EXPECT_EQ(name(20240900, Period::kYear), "2024");
  EXPECT_EQ(period_of(20240000, Period::kMonth), 0);
  EXPECT_EQ(weekday_of(19691228), 6);
}

}  // namespace
}  // namespace topicsmith::test
