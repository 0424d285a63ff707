#include "support/em_steps.h"
#include "support/every_target.h"
#include "support/reference_em.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith::test {
namespace {

INSTANTIATE_TEST_SUITE_P(Simd, EveryTarget, testing::ValuesIn(kernels::simd_targets()),
                         [](const auto& target) { return target.param; });

TEST_P(EveryTarget, MatchesTheWorkedExample) {
  const Step step = em_step(kWorkedCounts, kWorkedPhi, 1);
  EXPECT_TRUE(close(step.theta, {{.660714, .339286}, {.357143, .642857}}, 0, 1e-6));
  EXPECT_NEAR(step.perplexity, 2.733414, 2e-6);
  EXPECT_TRUE(close({column(step.phi, 0)}, {{.643051, .262993, .093956}}, 0, 1e-6));

  const Step decorrelated = em_step(kWorkedCounts, kWorkedPhi, 1, {parse_regularizer("1 Decorrelation absolute")});
  EXPECT_TRUE(close({column(decorrelated.phi, 0)}, {{.667207, .259158, .073636}}, 0, 1e-6));
}

TEST_P(EveryTarget, MatchesTheReferenceAtEveryRowLength) {
  Random random(1);
  for (const std::size_t topics :
       {1, 2, 7, 8, 9, 16, 17, 21, 26, 31, 33, 37, 41, 48, 50, 55, 58, 64, 65, 81, 97, 113, 129, 200, 256, 257}) {
    const Table counts = random_counts(9, 70, random);
    const Table phi = random_phi(70, topics, random);
    const ReferenceStep expected = reference_e_step(counts, phi, 10);
    const Step step = em_step(counts, phi, 10);
    EXPECT_TRUE(close(step.theta, expected.theta, 2e-5)) << topics;
    EXPECT_TRUE(close(step.n_wt, expected.n_wt, 2e-5)) << topics;
    EXPECT_TRUE(close(step.phi, norm_columns(expected.n_wt), 2e-5)) << topics;
    const double total = dictionary_of(counts).total(0);
    EXPECT_NEAR(std::log(step.perplexity), -expected.log_likelihood / total, 1e-5) << topics;
  }
}

TEST_P(EveryTarget, MatchesTheReferenceOnLongRowsAndColumns) {
  Random random(2);
  for (const auto& [documents, words, topics] : {std::tuple{1500, 5, 11}, {4, 3000, 11}, {3, 200, 70}}) {
    const Table counts = random_counts(documents, words, random);
    const Table phi = random_phi(words, topics, random);
    const Step step = em_step(counts, phi, 3, {parse_regularizer("0.5 SmoothTheta absolute")});
    EXPECT_TRUE(close(step.n_wt, reference_e_step(counts, phi, 3, 0.5).n_wt, 2e-5));
  }
}

TEST_P(EveryTarget, ADocumentStopsAtThePassThatHardlyMovesIt) {
  Random random(5);
  const Table counts = random_counts(12, 70, random);
  const Table phi = random_phi(70, 9, random);
  const ThetaRules rules{uniform_theta(subject_topics(9)), 40, {}, 0.03F};
  const Table found = to_table(fit_theta({0, to_counts(counts)}, to_matrix<float>(phi), rules, {}).theta.view());
  for (std::size_t d = 0; d < counts.size(); ++d) {
    const auto after = [&](int passes) { return reference_e_step({counts[d]}, phi, passes).theta[0]; };
    const auto moved = [&](int pass) {
      const std::vector<double> now = after(pass);
      return std::transform_reduce(now.begin(), now.end(), after(pass - 1).begin(), 0.0, std::plus(),
                                   [](double a, double b) { return std::abs(a - b); });
    };
    int last = 2;
    while (moved(last) >= 0.03) ++last;
    ASSERT_LT(last, 40);
    EXPECT_TRUE(close({found[d]}, {after(last)}, 2e-5)) << d;
  }
}

TEST_P(EveryTarget, ProductsMatchThePlainSums) {
  Random random(4);
  for (const std::size_t width : {1, 13, 110}) {
    const Table a = random_counts(70, 45, random);
    const Table b = random_phi(45, width, random);
    Table a_transposed = zeros(45, 70);
    Table expected = zeros(70, width);
    for (std::size_t i = 0; i < 70; ++i) {
      for (std::size_t k = 0; k < 45; ++k) {
        a_transposed[k][i] = a[i][k];
        for (std::size_t j = 0; j < width; ++j) expected[i][j] += a[i][k] * b[k][j];
      }
    }
    const Matrix<float> dense = to_matrix<float>(b);
    const SparseMatrix rows = to_sparse(a);
    const SparseMatrix columns = to_sparse(a_transposed);
    EXPECT_TRUE(close(to_table(times(to_matrix<float>(a), dense, {}).view()), expected, 1e-5));
    EXPECT_TRUE(close(to_table(transposed_times(to_matrix<float>(a_transposed), dense, {}).view()), expected, 1e-5));
    EXPECT_TRUE(close(to_table(times(rows, rows.values, dense, {}).view()), expected, 1e-5));
    EXPECT_TRUE(close(to_table(transposed_times(index_columns(columns), columns.values, 70, dense, {}).view()),
                      expected, 1e-5));
  }
}

TEST_P(EveryTarget, AnImpossibleTokenAddsNoCountsAndIsScoredByItsFrequency) {
  const Step step = em_step({{2, 0, 5}, {0, 0, 1}}, {{.5, .25}, {.5, .75}, {0, 0}}, 1);
  EXPECT_TRUE(close(step.theta, {{2. / 3, 1. / 3}, {.5, .5}}, 1e-6));
  EXPECT_TRUE(close(step.n_wt, {{1.6, .4}, {0, 0}, {0, 0}}, 1e-6));
  EXPECT_NEAR(std::log(step.perplexity), -(2 * std::log(5. / 12) + 6 * std::log(6. / 8)) / 8, 1e-5);
}

TEST_P(EveryTarget, StaysFiniteWithAThousandTopicsAndExtremeWeights) {
  Random random(3);
  Table counts = random_counts(6, 30, random);
  for (auto& row : counts) {
    for (double& count : row) count = count == 0 ? 0 : std::pow(10, static_cast<double>(random.below(16)) - 6);
  }
  Step step{.phi = random_phi(30, 1000, random)};
  for (int pass = 0; pass < 5; ++pass) step = em_step(counts, step.phi, 10);
  EXPECT_TRUE(std::isfinite(step.perplexity));
  for (const auto& theta : step.theta) EXPECT_NEAR(std::accumulate(theta.begin(), theta.end(), 0.0), 1, 1e-4);
  EXPECT_TRUE(close(step.phi, norm_columns(step.phi), 1e-5));
}

}  // namespace
}  // namespace topicsmith::test
