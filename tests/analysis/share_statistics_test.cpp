#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "topicsmith/analysis/regression.h"
#include "topicsmith/analysis/stray_dates.h"
#include "topicsmith/analysis/value_order.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/date.h"

namespace topicsmith::test {
namespace {

std::vector<std::size_t> first_numbers(std::size_t count) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// One topic's shares in some documents, which are each alone unless clusters are given.
class OneTopicShares {
 public:
  explicit OneTopicShares(std::vector<float> shares, const Clusters& clusters = {})
      : shares_(std::move(shares)),
        documents_(first_numbers(shares_.size())),
        clusters_(clusters.empty() ? documents_ : clusters),
        all_(documents_, clusters_),
        spread_(all_, 1, *this) {}

  void operator()(std::size_t document, std::span<float> own) const { own[0] = shares_[document]; }

  [[nodiscard]] double chance(const std::vector<std::size_t>& group, double mean) const {
    return spread_.chances({group, clusters_}, [&](std::size_t) { return mean; })[0];
  }
  [[nodiscard]] Estimate mean(const std::vector<std::size_t>& group) const {
    return mean_shares({group, clusters_}, spread_, *this, {})[0];
  }
  [[nodiscard]] Coefficient effect(const std::vector<Design::Cells>& columns, std::size_t column = 0) const {
    return regress_shares(Design(shares_.size(), columns), all_, spread_, *this, {})[column][0];
  }

 private:
  std::vector<float> shares_;
  std::vector<std::size_t> documents_;
  Clusters clusters_;
  ClusteredSample all_;
  ShareSpread spread_;
};

template <class T>
std::vector<T> by_number(std::size_t count, const auto& value) {
  std::vector<T> values;
  for (std::size_t d = 0; d < count; ++d) values.push_back(static_cast<T>(value(d)));
  return values;
}

// t has n − 1 + 4 degrees of freedom.
TEST(Prevalence, TheIntervalOfAShareIsWilsons) {
  const Estimate fifth =
      OneTopicShares(by_number<float>(1000, [](auto d) { return d % 5 == 0; })).mean(first_numbers(1000));
  const double k = 1.96233 * 1.96233 / 1000;
  EXPECT_NEAR(fifth.mean, 0.2, 1e-9);
  EXPECT_NEAR(fifth.low, (0.2 + k / 2 - std::sqrt(k * 0.2 * 0.8 + k * k / 4)) / (1 + k), 2e-5);
  EXPECT_NEAR(fifth.high, (0.2 + k / 2 + std::sqrt(k * 0.2 * 0.8 + k * k / 4)) / (1 + k), 2e-5);
  const Estimate none = OneTopicShares(std::vector<float>(100)).mean(first_numbers(100));
  EXPECT_NEAR(none.high, 1.9833 * 1.9833 / (100 + 1.9833 * 1.9833), 1e-5);
}

// Of so many documents, 20 are binomial draws, whose saddlepoint has a closed form.
TEST(Prevalence, TheChanceIsTheSaddlepointApproximation) {
  const OneTopicShares shares(by_number<float>(20'000, [](auto d) { return d < 2000; }));
  const double r = std::sqrt(2 * 20 * (0.3 * std::log(0.3 / 0.1) + 0.7 * std::log(0.7 / 0.9)));
  const double u = std::log(0.3 * 0.9 / (0.1 * 0.7)) * std::sqrt(0.3 * 0.7 * 20);
  const double chance = shares.chance(first_numbers(20), 0.3);
  EXPECT_NEAR(chance, std::erfc((r + std::log(u / r) / r) / std::sqrt(2)), 1e-4);
  EXPECT_NEAR(shares.chance(first_numbers(19'980), 1994.0 / 19'980), chance, 1e-5);
  const OneTopicShares copied(by_number<float>(40'000, [](auto d) { return d < 4000; }),
                              by_number<std::size_t>(40'000, [](auto d) { return d - d % 2; }));
  EXPECT_NEAR(copied.chance(first_numbers(40), 0.3), chance, 1e-5);
}

TEST(Prevalence, AGroupWithoutTheMuchCopiedTextsSeldomDiffers) {
  Random random(4);
  const auto clusters = by_number<std::size_t>(1000, [](auto d) { return d < 600 ? d : d - d % 200; });
  int small = 0;
  for (int draw = 0; draw < 200; ++draw) {
    const auto texts = by_number<float>(1000, [&](auto) { return random.uniform() < 0.2; });
    const OneTopicShares shares(by_number<float>(1000, [&](auto d) { return texts[clusters[d]]; }), clusters);
    small += shares.chance(first_numbers(300), shares.mean(first_numbers(300)).mean) < 0.01 ? 1 : 0;
  }
  EXPECT_LE(small, 6);
}

TEST(Prevalence, OneTextCopiedManyTimesNeitherMakesNorHidesADifference) {
  const OneTopicShares shares(by_number<float>(20'000, [](auto d) { return d < 200 || d % 10 == 0; }),
                              by_number<std::size_t>(20'000, [](auto d) { return d < 200 ? 0 : d; }));
  EXPECT_GT(shares.chance(first_numbers(400), 0.55), 0.05);
  EXPECT_LT(shares.chance(first_numbers(5000), 0.2), 1e-6);
}

TEST(Prevalence, RandomGroupsOfARareTopicSeldomDiffer) {
  Random random(3);
  const auto values = by_number<float>(2000, [&](auto) { return std::pow(random.uniform(), 40); });
  const OneTopicShares shares(values);
  int small = 0;
  for (int draw = 0; draw < 2000; ++draw) {
    double sum = 0;
    for (int i = 0; i < 30; ++i) sum += values[random.below(2000)];
    small += shares.chance(first_numbers(30), sum / 30) < 0.01 ? 1 : 0;
  }
  EXPECT_NEAR(small, 20, 12);
}

// The values are NumPy's, with (I − H)^(−1/2) from the eigenvectors of each cluster's whole matrix.
TEST(Prevalence, TheErrorsAreThoseOfBellAndMcCaffrey) {
  const OneTopicShares shares(by_number<float>(14, [](auto d) { return static_cast<double>(d * d % 11) / 10; }),
                              {0, 0, 0, 0, 4, 4, 4, 7, 7, 9, 10, 10, 12, 13});
  const std::vector<Design::Cells> columns{{{0, 3, 6, 9, 12}},
                                           ScaledNumbers(by_number<double>(14, [](auto d) { return d % 5; })).cells};
  EXPECT_NEAR(shares.effect(columns, 0).value, -0.04608696, 1e-6);
  EXPECT_NEAR(shares.effect(columns, 0).error, 0.14988951, 1e-6);
  EXPECT_NEAR(shares.effect(columns, 1).value, 0.54956522, 1e-6);
  EXPECT_NEAR(shares.effect(columns, 1).error, 0.23309252, 1e-6);
}

TEST(Prevalence, AValueThatOneClusterHasIsNoFinding) {
  const OneTopicShares shares(by_number<float>(250, [](auto d) { return d < 50 || d % 4 == 0; }),
                              by_number<std::size_t>(250, [](auto d) { return d < 50 ? 0 : d; }));
  const Coefficient found = shares.effect({{first_numbers(50)}});
  EXPECT_NEAR(found.value, 0.75, 1e-6);
  EXPECT_GT(found.p, 0.1);
  EXPECT_LT(found.low, 0);
}

TEST(Prevalence, IntervalsCoverAnEffectAmongFewCopiedTexts) {
  Random random(5);
  const auto clusters = by_number<std::size_t>(120, [](auto d) { return d - d % 3; });
  int covered = 0;
  for (int draw = 0; draw < 400; ++draw) {
    const auto texts = by_number<float>(40, [&](auto text) { return random.uniform() < (text < 12 ? 0.5 : 0.2); });
    const Coefficient found = OneTopicShares(by_number<float>(120, [&](auto d) { return texts[d / 3]; }), clusters)
                                  .effect({{first_numbers(36)}});
    covered += found.low <= 0.3 && 0.3 <= found.high ? 1 : 0;
    EXPECT_EQ(found.p < 0.05, found.low > 0 || found.high < 0);
  }
  EXPECT_NEAR(covered, 380, 12);
}

TEST(Prevalence, ADependentColumnNamesThoseThatItFollowsFrom) {
  const std::vector<Design::Cells> columns{{{0}}, {{4, 5}}, {{1, 2}}, {{0, 1, 2}}};
  const Design design(8, columns);
  ASSERT_EQ(design.dependences().size(), 1U);
  EXPECT_EQ(design.dependences()[0].column, 4U);
  EXPECT_THAT(design.dependences()[0].on, testing::ElementsAre(1, 3));
}

TEST(Prevalence, StrayDatesAreToldFromALongSpan) {
  const auto span = [](std::vector<int> days, Date extra, std::size_t times) {
    days.insert(days.end(), times, day_number(extra));
    const auto [first, last] = span_without_strays(days);
    return std::pair(date_of_day(first) / 10'000, date_of_day(last) / 10'000);
  };
  const auto from = [](Date first, std::size_t step) {
    return by_number<int>(200, [&](auto d) { return day_number(first) + static_cast<int>(d * step); });
  };
  EXPECT_EQ(span(from(20230101, 1), 20320505, 3), std::pair(2023, 2023));
  EXPECT_EQ(span(from(20230101, 1), 20150505, 30), std::pair(2015, 2023));
  EXPECT_EQ(span(from(20000101, 40), 19700101, 60), std::pair(2000, 2021));
  EXPECT_EQ(span(from(17900101, 400), 16010505, 1), std::pair(1601, 2007));
  const auto decades =
      by_number<int>(30, [](auto d) { return day_number(19800101 + static_cast<int>(d % 5) * 100'000); });
  EXPECT_EQ(span(decades, 19700101, 6), std::pair(1970, 2020));
}

TEST(Prevalence, ValuesComeInTheirOwnOrder) {
  for (const std::string_view list :
       {"Under 25|25-34|35–64|65+|Prefer not to say", "<$15K|$15K-24K|25-99K|$100,000 to $1M|Over $1M", "500-1K|1K-2K",
        "Less than 6 months|6-12 months|1-2 years|More than 2 years", "Low|Medium|High|n/a", "Mon|Tue|Thu|Sun",
        "January|April|May|December", "Strongly disagree|Disagree|Neutral|Agree", "April|Bob|Carol|June",
        "apple|Banana|iPhone 7|iPhone 11", "Age under 18|Age 18-30|Age over 30", "до 18|18-30|старше 30",
        "-5|2|10|none"}) {
    const std::vector<std::string_view> wanted = split(list, "|");
    const std::vector<std::string> labels(wanted.rbegin(), wanted.rend());
    std::vector<std::string> found;
    for (const std::size_t place : own_order(labels)) found.push_back(labels[place]);
    EXPECT_EQ(join(found, "|"), list);
  }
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
