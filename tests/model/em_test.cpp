#include "support/em_steps.h"
#include "support/properties.h"
#include "support/reference_em.h"
#include "topicsmith/model/thetaless.h"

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
    e_step(Block(0, to_counts(documents)), phi, rules, counters, {});
    return counters;
  };
  Counters sum = counters_of({counts.begin(), counts.begin() + 8});
  e_step(Block(0, to_counts({counts.begin() + 8, counts.end()})), phi, rules, sum, {});
  const Counters whole = counters_of(counts);
  EXPECT_TRUE(close(to_table(sum.n_wt.view()), to_table(whole.n_wt.view()), 1e-6));
  EXPECT_NEAR(sum.perplexity(dictionary_of(counts)), whole.perplexity(dictionary_of(counts)), 1e-9);
}

TEST(Em, CountersKeepGrowingPastTheRangeOfFloats) {
  const Matrix<float> phi = to_matrix<float>({{1}});
  Counters counters(1, 1);
  e_step(Block(0, to_counts({{0x1p33}})), phi, {to_matrix<float>({{1}})}, counters, {});
  for (int i = 0; i < 3; ++i) e_step(Block(0, to_counts({{1}})), phi, {to_matrix<float>({{1}})}, counters, {});
  EXPECT_EQ(counters.n_wt[0][0], 0x1p33 + 3);
}

Table thetaless_counters(const Table& counts, const Table& phi) {
  Counters counters(phi.size(), phi[0].size());
  thetaless_e_step(Block(0, to_counts(counts)), to_matrix<float>(phi),
                   {uniform_theta(subject_topics(phi[0].size())), 1}, counters, {});
  return to_table(counters.n_wt.view());
}

TEST(Thetaless, MatchesTheWorkedExample) {
  EXPECT_TRUE(close({column(norm_columns(thetaless_counters(kWorkedCounts, kWorkedPhi)), 0)},
                    {{.704733, .256523, .038744}}, 0, 1e-6));
}

TEST(Thetaless, IsTheGradientOfItsLikelihood) {
  Random random(5);
  const Table counts = random_counts(7, 9, random);
  const Table phi = random_phi(9, 4, random);
  const auto likelihood = [&](const Table& at) { return reference_e_step(counts, at, 1).log_likelihood; };
  EXPECT_TRUE(close(thetaless_counters(counts, phi), scaled_gradient(likelihood, phi), 1e-4, 1e-5));
}

TEST(Transactions, ATupleSharesOneTopicAndCountsForEachMember) {
  const Table phi{{.5, .1}, {.5, .9}, {.2, .6}, {.8, .4}};
  const Dictionary dictionary = dictionary_of({{1, 1, 1, 1}}, {2, 2});
  Counts counts;
  counts.add_transaction(std::vector<TokenId>{0, 2}, 3);
  std::vector<TokenCount> alone{{1, 1}};
  counts.end_document(alone, dictionary);
  Counters counters(4, 2);
  e_step(Block(0, counts), to_matrix<float>(phi), {uniform_theta(subject_topics(2)), 1}, counters, {});

  // The tuple's row is (.1, .06), so θ = (3 · 10/16 + 5/14, 3 · 6/16 + 9/14) / 4.
  const double theta = (30. / 16 + 5. / 14) / 4;
  const double tuple = .1 * theta + .06 * (1 - theta);
  const double single = .5 * theta + .9 * (1 - theta);
  const std::vector<double> shared{3 * .1 * theta / tuple, 3 * .06 * (1 - theta) / tuple};
  EXPECT_TRUE(close(to_table(counters.n_wt.view()),
                    {shared, {.5 * theta / single, .9 * (1 - theta) / single}, shared, {0, 0}}, 1e-5));
  EXPECT_NEAR(counters.log_likelihood, 3 * std::log(tuple) + std::log(single), 1e-5);
}

TEST(Transactions, ALongTupleDoesNotUnderflow) {
  Counts counts;
  counts.add_transaction(std::vector<TokenId>(100, 0), 1);
  counts.end_document({}, dictionary_of({{1}}));
  const Mixtures mixtures =
      fit_theta(Block(0, counts), to_matrix<float>({{1e-5, 2e-5}}), {uniform_theta(subject_topics(2))}, {});
  EXPECT_EQ(mixtures.theta[0][1], 1);
  EXPECT_NEAR(mixtures.fits[0].log_likelihood, 100 * std::log(2e-5), 1e-2);
}

TEST(OrderedEStep, EqualsThePlainOneWhenNothingIsRewritten) {
  Random random(6);
  const Table counts = random_counts(8, 12, random);
  const Table phi = random_phi(12, 5, random);
  const auto sequence = [&](std::size_t document) {
    std::vector<TokenId> text;  // the last tokens have no position
    for (TokenId w = 0; w < 9; ++w) text.insert(text.begin(), static_cast<std::size_t>(counts[document][w]), w);
    return text;
  };
  Counters counters(12, 5);
  ordered_e_step(Block(0, to_counts(counts)), sequence, to_matrix<float>(phi), {uniform_theta(subject_topics(5)), 4},
                 [](MatrixView<float>) {}, counters, {});
  const ReferenceStep expected = reference_e_step(counts, phi, 4);
  EXPECT_TRUE(close(to_table(counters.n_wt.view()), expected.n_wt, 1e-4));
  EXPECT_NEAR(counters.log_likelihood, expected.log_likelihood, 1e-3);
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
  const RegularizerSpec sparse =
      parse_regularizer(std::to_string(std::pow(10, random.uniform() * 12 - 3)) + " SparseTheta absolute");
  for (const auto& theta : em_step(random_counts(4, 12, random), random_phi(12, 6, random), 5, {sparse}).theta) {
    RC_ASSERT(std::abs(std::accumulate(theta.begin(), theta.end(), 0.0) - 1) < 1e-5);
  }
}

}  // namespace
}  // namespace topicsmith::test
