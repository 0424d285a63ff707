#include "support/em_steps.h"
#include "support/files.h"
#include "support/reference_em.h"

namespace topicsmith::test {
namespace {

Step worked_step(const std::string& spec) { return em_step(kWorkedCounts, kWorkedPhi, 1, {parse_regularizer(spec)}); }

Table plus(Table table, const Table& terms) {
  for (std::size_t w = 0; w < table.size(); ++w) {
    std::ranges::transform(table[w], terms[w], table[w].begin(), std::plus());
  }
  return table;
}

TEST(Regularization, ActsOnlyOnTheChosenTopics) {
  const Step step = worked_step("0.5 SparsePhi #t1 absolute");
  EXPECT_TRUE(close(step.phi, norm_columns(plus(step.n_wt, {{-.5, 0}, {-.5, 0}, {-.5, 0}})), 1e-5));
  EXPECT_EQ(step.phi[2][0], 0);
  // n_td of the first document is (2.642857, 1.357143).
  EXPECT_TRUE(close({worked_step("1 SmoothTheta #t2 absolute").theta[0]}, {{2.642857 / 5, 2.357143 / 5}}, 1e-5));
}

TEST(Regularization, ActsOnlyOnTheChosenModalities) {
  const Table counts{{3, 1, 2, 0}, {0, 1, 1, 1}};
  const Table phi{{.6, .3}, {.4, .7}, {.5, .1}, {.5, .9}};
  const Table plain = em_step(counts, phi, 1, {}, {2, 2}).phi;
  const Table smooth = em_step(counts, phi, 1, {parse_regularizer("0.5 SmoothPhi @m1")}, {2, 2}).phi;
  EXPECT_EQ(smooth[0], plain[0]);
  EXPECT_GT(smooth[3][0], plain[3][0] + 0.1);
}

TEST(Regularization, TermsAreSummedBeforeTheOneClipping) {
  const std::vector specs{parse_regularizer("9 SparsePhi absolute"), parse_regularizer("9 SmoothPhi absolute")};
  EXPECT_TRUE(close(em_step(kWorkedCounts, kWorkedPhi, 1, specs).phi, em_step(kWorkedCounts, kWorkedPhi, 1).phi, 1e-6));
}

TEST(Regularization, RelativeSmoothingFollowsTheCorpusTotals) {
  // N = 7, W = 3, D = 2, |S| = 2, and g/(1-g) = 1/4.
  EXPECT_TRUE(close(worked_step("0.2 SmoothPhi").phi, worked_step("0.2916667 SmoothPhi absolute").phi, 1e-6));
  EXPECT_TRUE(close(worked_step("0.2 SmoothTheta").theta, worked_step("0.4375 SmoothTheta absolute").theta, 1e-6));
}

TEST(Regularization, RelativeDecorrelationRemovesThatShareOfTheMass) {
  // Σ |r_wt| = 2 (0.1 + 0.09 + 0.1) and n = 7.
  EXPECT_TRUE(close(worked_step("0.058 Decorrelation").phi, worked_step("0.7 Decorrelation absolute").phi, 1e-6));
}

TEST(Regularization, RelativeStrengthsDoNotDependOnTheScaleOfTheCounts) {
  const Table scaled{{3000, 1000, 0}, {0, 1000, 2000}};
  for (const char* spec :
       {"0.1 SmoothPhi", "0.1 SparsePhi", "0.1 SmoothTheta", "0.3 SparseTheta", "0.1 Decorrelation"}) {
    const Table phi = worked_step(spec).phi;
    EXPECT_TRUE(close(em_step(scaled, kWorkedPhi, 1, {parse_regularizer(spec)}).phi, phi, 1e-5)) << spec;
    EXPECT_FALSE(close(em_step(kWorkedCounts, kWorkedPhi, 1).phi, phi, 1e-3)) << spec;
  }
}

TEST(Regularization, GammaMakesTheStrengthAShareOfEachTopicsOwnMass) {
  const Step step = worked_step("0.3 SmoothPhi gamma=1");
  Table terms = zeros(3, 2);
  for (auto& row : terms) {
    for (std::size_t t = 0; t < 2; ++t) row[t] = 0.1 * (step.n_wt[0][t] + step.n_wt[1][t] + step.n_wt[2][t]);
  }
  EXPECT_TRUE(close(step.phi, norm_columns(plus(step.n_wt, terms)), 1e-5));
}

TEST(Regularization, ATermThatIsAllZerosAddsNothing) {
  EXPECT_EQ(worked_step("0.5 Decorrelation #t1 gamma=0.5").phi, em_step(kWorkedCounts, kWorkedPhi, 1).phi);
}

TEST(Regularization, AlphaIterScalesEachInnerPass) {
  const auto theta = [](const char* spec) {
    return em_step(kWorkedCounts, kWorkedPhi, 3, {parse_regularizer(spec)}).theta;
  };
  EXPECT_EQ(theta("1 SmoothTheta absolute alpha_iter=2"), theta("2 SmoothTheta absolute"));
  const Table last_only = theta("1e6 SmoothTheta absolute alpha_iter=0,0,1");
  EXPECT_NEAR(last_only[0][0], 0.5, 1e-5);
  EXPECT_TRUE(
      close(theta("1e9 SmoothTheta absolute alpha_iter=1,0"), em_step(kWorkedCounts, kWorkedPhi, 2).theta, 1e-5));
}

TEST(Schedule, GivesEachPassItsFactor) {
  const auto factors = [](const Schedule& schedule) {
    std::vector<double> values;
    for (int pass = 1; pass <= 6; ++pass) values.push_back(schedule.factor(pass));
    return values;
  };
  EXPECT_THAT(factors({.from = 2, .until = 5, .ramp = 2}), testing::ElementsAre(0, .5, 1, 1, 1, 0));
  EXPECT_THAT(factors({.from = 3, .factors = {4, 2}}), testing::ElementsAre(0, 0, 4, 2, 2, 2));
  EXPECT_EQ((Schedule{.from = 3, .factors = {4, 2}}).settled(), 4);
}

TEST(Regularization, NamesWhatTheModelLacks) {
  const auto message = [](const char* spec) { return message_of<UsageError>([&] { worked_step(spec); }); };
  EXPECT_THAT(message("1 Decorrelation @tags"), testing::HasSubstr("'tags'; the modalities are m0"));
  EXPECT_THAT(message("2 SmoothPhi"), testing::HasSubstr("absolute"));
  EXPECT_THAT(message("1 Sharpen"), testing::HasSubstr("Decorrelation"));
  EXPECT_THAT(message("SparsePhi"), testing::HasSubstr("is written as"));
}

}  // namespace
}  // namespace topicsmith::test
