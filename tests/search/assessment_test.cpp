#include "topicsmith/search/assessment.h"

#include <gmock/gmock.h>

#include <cmath>

namespace topicsmith::test {
namespace {

TEST(Evaluation, MatchesWorkedValues) {
  const Grades grades{{"a", 2}, {"b", 0}, {"c", 1}, {"z", 1}};
  // The tie puts c before b, so the order is x a c b.
  const QueryScores scores = evaluate({{"b", 1}, {"c", 1}, {"a", 2}, {"x", 3}}, grades, 2).value();
  EXPECT_DOUBLE_EQ(scores.precision, 0.5);
  EXPECT_DOUBLE_EQ(scores.recall, 1 / 3.0);
  EXPECT_DOUBLE_EQ(scores.f1, 0.4);
  EXPECT_DOUBLE_EQ(scores.ndcg, (2 / std::log2(3)) / (2 + 1 / std::log2(3)));
  EXPECT_DOUBLE_EQ(scores.average_precision, (1 / 2.0 + 2 / 3.0) / 3);
  EXPECT_DOUBLE_EQ(scores.unjudged, 0.5);
  EXPECT_FALSE(evaluate({{"b", 1}}, {{"b", 0}}, 2));
}

TEST(Evaluation, CountsVotes) {
  EXPECT_EQ(majority_grade({0, 1}), 0);
  EXPECT_EQ(majority_grade({3, 0, 2}), 2);
  // Of eight votes four say yes, and four of the eight ordered pairs disagree: α = 1 − 7 · 4 / (2 · 4 · 4).
  const Agreement found = agreement(std::vector<std::vector<int>>{{1, 2}, {0, 0}, {1, 0}, {0, 1}, {1}});
  EXPECT_EQ(found.documents, 4U);
  EXPECT_DOUBLE_EQ(found.observed, 0.5);
  EXPECT_DOUBLE_EQ(found.alpha.value(), 0.125);
}

TEST(Statistics, TheBootstrapAgreesWithTheNormalInterval) {
  std::vector<double> values(400);
  std::fill_n(values.begin(), 200, 1);
  const Estimate estimate = bootstrap_mean(values);
  EXPECT_NEAR(estimate.low, 0.5 - 1.96 * 0.025, 0.005);
  EXPECT_NEAR(estimate.high, 0.5 + 1.96 * 0.025, 0.005);
  EXPECT_DOUBLE_EQ(quantile({4, 1, 2}, 0.75), 3);
}

TEST(Assessment, ScoresAnAssessorByTheOthersAndAMissingAnswerAsZero) {
  const Assessment assessment{{},
                              {{"m", false, "q", {{"a", 2}, {"c", 1}}}, {"A", true, "q", {{"a"}, {"b"}}, 600}},
                              {{"A", "q", "a", 1},
                               {"A", "q", "b", 1},
                               {"B", "q", "a", 1},
                               {"B", "q", "b", 0},
                               {"B", "q", "c", 1},
                               {"B", "r", "a", 1}}};
  const AssessmentReport report = report_on(assessment, 2);
  EXPECT_DOUBLE_EQ(report.methods.at(0).map->mean, 0.5);
  EXPECT_DOUBLE_EQ(report.assessors.at(0).precision.mean, 0.5);
  EXPECT_DOUBLE_EQ(report.assessors.at(0).recall.mean, 0.5);
  EXPECT_THAT(assessment.pool("q", "A", 2), testing::ElementsAre("c"));
  EXPECT_THAT(assessment.pool("q", "C", 1), testing::UnorderedElementsAre("a", "b"));
  EXPECT_EQ(report.methods.at(0).unanswered, 1U);
  const Assessment tied{{}, {{"m", false, "q", {{"a", 1}, {"z", 1}}}}};
  EXPECT_THAT(tied.pool("q", "A", 1), testing::ElementsAre("z"));
}

}  // namespace
}  // namespace topicsmith::test
