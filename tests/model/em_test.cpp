#include "support/properties.h"

#include "support/em_steps.h"
#include "support/reference_em.h"

namespace topicsmith::test {
namespace {

TEST(Em, NormalisesEachModalityApart) {
  const Step step = em_step({{3, 1, 2, 0}, {0, 1, 1, 1}}, {{.6, .3}, {.4, .7}, {.5, .1}, {.5, .9}}, 2, {}, {2, 2});
  EXPECT_TRUE(close({step.phi[0], step.phi[1]}, norm_columns({step.n_wt[0], step.n_wt[1]}), 1e-6));
  EXPECT_TRUE(close({step.phi[2], step.phi[3]}, norm_columns({step.n_wt[2], step.n_wt[3]}), 1e-6));
}

TEST(Em, CountersOfPartsAddUpToThoseOfTheWhole) {
  Random random(4);
  const Table counts = random_counts(20, 30, random);
  const Matrix<float> phi = to_matrix<float>(random_phi(30, 5, random));
  const ThetaRules rules{uniform_theta(subject_topics(5))};
  const auto counters_of = [&](const Table& documents) {
    Counters counters(30, 5);
    e_step(Block(0, to_sparse(documents)), phi, rules, counters, {});
    return counters;
  };
  Counters sum = counters_of({counts.begin(), counts.begin() + 8});
  sum += counters_of({counts.begin() + 8, counts.end()});
  const Counters whole = counters_of(counts);
  EXPECT_TRUE(close(to_table(sum.n_wt.view()), to_table(whole.n_wt.view()), 1e-6));
  EXPECT_NEAR(sum.perplexity(), whole.perplexity(), 1e-9);
}

TEST(Em, CountersKeepGrowingPastTheRangeOfFloats) {
  const Matrix<float> phi = to_matrix<float>({{1}});
  Counters counters(1, 1);
  e_step(Block(0, to_sparse({{0x1p33}})), phi, {{1}}, counters, {});
  for (int i = 0; i < 3; ++i) e_step(Block(0, to_sparse({{1}})), phi, {{1}}, counters, {});
  EXPECT_EQ(counters.n_wt[0][0], 0x1p33 + 3);
}

RC_GTEST_PROP(Em, ADocumentsTopicsDoNotDependOnItsNeighbours, (std::uint64_t seed)) {
  Random random(seed);
  const std::size_t topics = 1 + random.below(20);
  const Table counts = random_counts(5, 25, random);
  const Table phi = random_phi(25, topics, random);
  const std::size_t document = random.below(5);
  RC_ASSERT(em_step({counts[document]}, phi, 4).theta[0] == em_step(counts, phi, 4).theta[document]);
}

RC_GTEST_PROP(Em, ThetaSumsToOneAtAnySparsing, (std::uint64_t seed)) {
  Random random(seed);
  const RegularizerSpec sparse{SmoothTheta{}, -std::pow(10, random.uniform() * 12 - 3), true};
  for (const auto& theta : em_step(random_counts(4, 12, random), random_phi(12, 6, random), 5, {sparse}).theta) {
    RC_ASSERT(std::abs(std::accumulate(theta.begin(), theta.end(), 0.0) - 1) < 1e-5);
  }
}

}  // namespace
}  // namespace topicsmith::test
