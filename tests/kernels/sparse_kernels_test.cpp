#include "support/em_steps.h"
#include "support/every_target.h"
#include "support/reference_em.h"
#include "topicsmith/measures/word_topics.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/rows/sparse_m_step.h"

namespace topicsmith::test {
namespace {

/// Documents of two modalities, and one Φ held in both ways. Every fifth token's row is full.
struct SparseCase {
  SparseCase(std::size_t topics, Random& random)
      : counts(random_counts(9, 70, random)),
        dictionary(dictionary_of(counts, {50, 20})),
        arrays(dictionary, topics),
        table(zeros(70, topics)),
        block(0, to_counts(counts)) {
    for (std::size_t row = 0; row < 4; ++row) {
      for (float& floor : arrays.floors[row]) floor = static_cast<float>(random.uniform() / 1000);
    }
    for (std::size_t w = 0; w < 70; ++w) {
      const std::size_t floor = w < 50 ? 0 : 2;
      for (std::size_t t = 0; t < (w % 5 == 0 ? padded(topics) : topics); ++t) {
        const bool is_listed = w % 5 == 0 || random.below(10) == 0;
        const float excess = is_listed && t < topics ? static_cast<float>(random.uniform() / 10) : 0;
        if (is_listed) {
          arrays.columns.push_back(static_cast<std::uint16_t>(t));
          arrays.excess.push_back(excess);
        }
        if (t < topics)
          table[w][t] = excess + arrays.floors[floor][t] + dictionary.frequency(w) * arrays.floors[floor + 1][t];
      }
      arrays.offsets[w + 1] = arrays.excess.size();
    }
  }

  [[nodiscard]] Phi phi() const { return {arrays.view(), nullptr}; }

  Table counts;
  Dictionary dictionary;
  PhiArrays arrays;
  Table table;
  Block block;
};

Table spread_out(const SparseMatrix& matrix, std::size_t columns) {
  Table table = zeros(matrix.rows(), columns);
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t i = matrix.offsets[row]; i < matrix.offsets[row + 1]; ++i)
      table[row][matrix.columns[i]] = matrix.values[i];
  }
  return table;
}

Table counters_of(const SparseCounters& counters, std::size_t tokens, std::size_t topics) {
  Table table = zeros(tokens, topics);
  for (std::size_t w = 0; w < tokens; ++w)
    counters.for_each(w, [&](std::size_t t, float count) { table[w][t] = count; });
  return table;
}

TEST_P(EveryTarget, ASparsePhiGivesWhatItsFullFormDoes) {
  Random random(1);
  for (const std::size_t topics : {3, 16, 33, 201}) {
    const SparseCase given(topics, random);
    EXPECT_TRUE(close(to_table(given.phi().dense()), given.table, 1e-6)) << topics;
    const std::vector<float> last = given.phi().column(topics - 1, 70);
    EXPECT_TRUE(close({{last.begin(), last.end()}}, {column(given.table, topics - 1)}, 1e-6)) << topics;
    const Matrix<float> uniform = uniform_theta(subject_topics(topics));
    const Mixtures mixtures = fit_theta(given.block, given.phi(), {Matrix<float>(uniform.view()), 4}, {});
    EXPECT_TRUE(close(to_table(mixtures.theta.view()), reference_e_step(given.counts, given.table, 4).theta, 2e-5))
        << topics;

    const Table n_td = to_table(count_all_topics(given.block, given.arrays.view(), mixtures.theta, {}).n_td.view());
    const Table next = reference_e_step(given.counts, given.table, 5).theta;
    for (std::size_t d = 1; d < n_td.size(); ++d) EXPECT_TRUE(close({norm(n_td[d])}, {next[d]}, 2e-5)) << topics;
  }
}

TEST_P(EveryTarget, ADocumentFollowsTheBestSubjectsOfItsFirstPassAndTheBackground) {
  Random random(2);
  for (const std::size_t topics : {20, 150, 333}) {
    const SparseCase given(topics, random);
    const ThetaRules rules{.start = uniform_theta(subject_topics(topics)), .passes = 6, .subjects = topics - 1};
    const Table found = spread_out(fit_sparse_theta(given.block, given.phi(), rules, {}).theta, topics);
    const Table in_full = to_table(fit_theta(given.block, given.phi(), rules, {}).theta.view());
    EXPECT_TRUE(close({in_full[0]}, to_table(rules.start.view()), 0));  // the empty document
    for (std::size_t d = 1; d < found.size(); ++d) {
      EXPECT_EQ(found[d], in_full[d]);
      const std::vector<double> first = reference_e_step({given.counts[d]}, given.table, 1).theta[0];
      std::vector<std::size_t> ranked(topics - 1);
      std::iota(ranked.begin(), ranked.end(), 0);
      std::ranges::sort(ranked, std::greater(), [&](std::size_t t) { return first[t]; });

      const auto following = [&](std::size_t listed) {
        std::vector<double> theta = first;
        for (const std::size_t t : std::span(ranked).subspan(std::min(listed, ranked.size()))) theta[t] = 0;
        for (int pass = 1; pass < 6; ++pass) {
          std::vector<double> n_td(topics);
          for (std::size_t w = 0; w < 70; ++w) {
            const double p = std::inner_product(theta.begin(), theta.end(), given.table[w].begin(), 0.0);
            for (std::size_t t = 0; t < topics; ++t) n_td[t] += given.counts[d][w] * given.table[w][t] * theta[t] / p;
          }
          const double tokens = 70 - static_cast<double>(std::ranges::count(given.counts[d], 0));
          theta = norm(n_td);
          std::ranges::replace_if(
              theta, [&](double share) { return pass >= 3 && share < std::min(2.5 / tokens, 0.01); }, 0);
          theta = norm(theta);
        }
        std::ranges::replace_if(theta, [](double share) { return share < 1e-3; }, 0);
        return close({found[d]}, {norm(theta)}, 1e-4);
      };
      EXPECT_TRUE(following(29) || following(30) || following(31)) << topics << " " << d;  // the cut has some slack
    }
  }
}

TEST_P(EveryTarget, SparseCountersKeepEachTokensLargest) {
  Random random(3);
  for (const std::size_t topics : {20, 120}) {
    const SparseCase given(topics, random);
    const Mixtures mixtures = fit_theta(given.block, given.phi(), {uniform_theta(subject_topics(topics)), 3}, {});
    Table expected = reference_e_step(given.counts, given.table, 3).n_wt;
    for (std::size_t w = 0; w < expected.size(); ++w) {
      std::vector<double> sorted = expected[w];
      std::ranges::sort(sorted, std::greater());
      const std::size_t room = SparseCounters::capacity(given.dictionary.tokens()[w].df, topics);
      const double least = sorted[(room == topics ? room : room - room / 4) - 1];
      for (double& count : expected[w]) count = count < least ? 0 : count;
    }
    SparseCounters counters(given.dictionary, topics);
    const Matrix<float> nothing(2, topics);
    for (int pass = 0; pass < 2; ++pass) {
      counters.clear({});
      counters.add({given.block, mixtures.ratios, large_shares(mixtures.theta, 0), given.arrays.view(), nothing}, {});
      EXPECT_TRUE(close(counters_of(counters, 70, topics), expected, 2e-5)) << topics;
    }
  }
}

TEST(SparseCounters, AssignedKeepTheLargestAboveZero) {
  SparseCounters counters(dictionary_of({{1}}), 40);  // one token, with room for 17
  std::vector<float> counts(40);
  for (const float first : {-5.0F, -30.0F}) {
    std::iota(counts.begin(), counts.end(), first);
    counters.assign(0, counts);
    std::vector<double> expected(40);
    for (std::size_t t = 23; t < 40; ++t) expected[t] = std::max(counts[t], 0.0F);
    EXPECT_EQ(counters_of(counters, 1, 40)[0], expected);
  }
}

TEST(PhiColumns, MakeTheSamePhiAgain) {
  Random random(4);
  for (const std::size_t topics : {3, 33, 201}) {
    const SparseCase given(topics, random);
    for (const Phi& phi : {given.phi(), Phi(given.phi().dense())}) {
      const PhiColumns columns = columns_of(phi);
      const std::vector<float> last = columns.back().values(given.dictionary);
      const std::vector<double> expected = column(given.table, topics - 1);
      EXPECT_TRUE(close({{last.begin(), last.end()}}, {expected}, 1e-6));
      EXPECT_NEAR(columns.back().totals(given.dictionary)[1], std::reduce(expected.begin() + 50, expected.end()), 1e-6);
      const Phi again = phi_of(columns, given.dictionary);
      EXPECT_EQ(again.sparse() == nullptr, phi.sparse() == nullptr);
      EXPECT_EQ(to_table(again.dense()), to_table(phi.dense()));
      EXPECT_EQ(columns_of(again), columns);
    }
  }
}

TEST(SparseRows, GiveARegulariserThatGoesRowByRowWhatFullOnesDo) {
  Random random(5);
  const SparseCase given(120, random);
  const std::vector<Topic> topics = subject_topics(120);
  const Mixtures mixtures = fit_theta(given.block, given.phi(), {uniform_theta(topics), 3}, {});
  SparseCounters counters(given.dictionary, 120);
  counters.add(
      {given.block, mixtures.ratios, large_shares(mixtures.theta, 0), given.arrays.view(), Matrix<float>(2, 120)}, {});
  const SharedMatrix phi = given.phi().dense();
  const Matrix<double> n_wt = to_matrix<double>(counters_of(counters, 70, 120));
  for (const char* text : {"0.1 Decorrelation gamma=0.5", "0.1 LabelRegularization", "0.1 SparsePhi power=2",
                           "1 SpecifiedSparsity keep=2 per_token=true"}) {
    const std::vector specs{parse_regularizer(text)};
    ASSERT_TRUE(specs[0].works_on_sparse_rows());
    const Regularization regularization(specs, {given.dictionary, 9}, topics);
    const auto terms = [&](const PhiState& state) {
      return to_table(sum_terms(regularization.phi_terms(state, {}), state, 1, {50, 70}).view());
    };
    EXPECT_TRUE(close(terms({.sparse_phi = given.arrays.view(), .sparse_n_wt = &counters}), terms({phi, n_wt}), 1e-6))
        << text;
  }
}

TEST(SparseRows, ARegulariserOfThetaFindsItsTopicOnTheShortlist) {
  Random random(6);
  const SparseCase given(150, random);
  const auto theta = [&](const kernels::ThetaHook& hook) {
    const ThetaRules rules{
        .start = uniform_theta(subject_topics(150)), .passes = 4, .regularize = hook, .subjects = 149};
    return spread_out(fit_sparse_theta(given.block, given.phi(), rules, {}).theta, 150)[5];
  };
  std::vector<double> plain = theta({});
  plain.pop_back();
  const auto best = static_cast<std::size_t>(std::ranges::max_element(plain) - plain.begin());
  const std::vector<Topic> topics = subject_topics(150);
  const std::vector specs{parse_regularizer("1e6 SmoothTheta absolute #" + topics[best].id)};
  EXPECT_GT(theta(Regularization(specs, {given.dictionary, 9}, topics).theta_hook())[best], 0.999);
}

TEST(WordTopics, GiveTheSameMarginsWithoutACopyOfASparsePhi) {
  Random random(7);
  const SparseCase given(33, random);
  std::vector<double> priors(33);
  std::iota(priors.begin(), priors.end(), 1);
  const WordTopics full(given.phi().dense(), 50, true, priors);
  const WordTopics sparse(given.phi(), 50, true, priors, false);
  EXPECT_EQ(sparse.vectors.rows(), 0);
  EXPECT_EQ(sparse.labels, full.labels);
  for (std::uint32_t w = 0; w < 50; ++w) {
    for (std::size_t t = 0; t < 33; ++t) EXPECT_NEAR(sparse.margin(w, t), full.margin(w, t), 1e-6);
  }
}

TEST(SparseMStep, MatchesAWorkedExample) {
  const Table counts{{3, 1, 0}, {0, 1, 5}};  // so f = 0.3, 0.2, 0.5
  const Dictionary dictionary = dictionary_of(counts);
  const Block block(0, to_counts(counts));
  PhiArrays phi(dictionary, 2);
  std::ranges::fill(phi.floors[0], 1.0F);
  const Matrix<float> negligible = to_matrix<float>({{0.6, 0.6}, {0, 0}});
  SparseCounters counters(dictionary, 2);
  for (int twice = 0; twice < 2; ++twice) {
    counters.add(
        {block, block.counts.tokens.values, to_sparse({{0.45, 0.05}, {0, 0.5}}), phi.view(), Matrix<float>(1, 2)}, {});
  }
  ASSERT_TRUE(close(counters_of(counters, 3, 2), {{2.7, 0.3}, {0.9, 1.1}, {0, 5}}, 1e-6));

  // The 0.3 is negligible, so it is spread by frequency: the second column is (0, 1.1, 5) + 0.1 + (1 + 0.3) f.
  Matrix<float> priors = to_matrix<float>({{0.1, 0.1}, {0, 1}});
  sparse_m_step(counters, negligible, Matrix<float>(1, 2), priors, subject_topics(2), phi, {});
  EXPECT_TRUE(close(to_table(Phi(phi.view(), nullptr).dense()),
                    {{2.8 / 3.9, 0.49 / 7.7}, {1 / 3.9, 1.46 / 7.7}, {0.1 / 3.9, 5.75 / 7.7}}, 1e-6));
}

}  // namespace
}  // namespace topicsmith::test
