#include <cmath>
#include <numeric>

#include "support/corpora.h"
#include "support/every_target.h"
#include "topicsmith/kernels/one_topic.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/axes.h"
#include "topicsmith/model/starts/neighbours.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith::test {
namespace {

/// One pass over a document whose tokens are the rows of `phi`, each once.
struct OnePass {
  explicit OnePass(Matrix<float> rows)
      : phi(std::move(rows)), n_td(1, phi.columns()), tokens(phi.rows()), counts(phi.rows(), 1) {
    std::iota(tokens.begin(), tokens.end(), 0);
    std::ranges::fill(n_td[0], 1.0F);
    for (const std::uint32_t token : tokens) starts.push_back(phi[token].data());
  }

  [[nodiscard]] kernels::InnerPass pass() const {
    return {.n_td = n_td[0], .tokens = tokens, .counts = counts.data(), .rows = starts.data()};
  }

  Matrix<float> phi;
  Matrix<float> n_td;
  std::vector<std::uint32_t> tokens;
  std::vector<float> counts;
  std::vector<const float*> starts;  // of the rows
};

TEST(OneTopic, MatchesAWorkedValue) {
  OnePass one(Matrix<float>(1, 3));
  std::ranges::copy(std::array{0.3F, 0.1F, 0.9F}, one.phi[0].begin());  // the last topic is background
  std::ranges::copy(std::array{1.0F, 3.0F, 5.0F}, one.n_td[0].begin());
  Matrix<float> posterior(1, 2);
  kernels::one_topic_posterior(one.pass(), std::array{10.0F}, 2, posterior[0]);
  // c = √0.1 / 0.4, and the odds are (4 / 2)^2c = 2.992.
  EXPECT_NEAR(posterior[0][0], 0.7495, 1e-3);

  Matrix<float> sum(one.n_td.view());
  kernels::move_counts(one.pass(), posterior[0], 0.5, sum[0]);
  EXPECT_THAT(sum[0], testing::Pointwise(testing::FloatNear(2e-3F), {1.999F, 2.001F, 5.0F}));
}

using OneTopicKernel = EveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, OneTopicKernel, testing::ValuesIn(kernels::simd_targets()));

TEST_P(OneTopicKernel, MatchesThePlainFormula) {
  for (const std::size_t subjects : {1, 7, 16, 45}) {
    OnePass one(random_matrix(3, subjects + 1, subjects));
    for (float& value : one.phi.view().cells()) value = std::abs(value);
    one.n_td[0][subjects / 2] = subjects == 1 ? 1 : 0;  // a dead topic
    const std::array lifts{2.0F, 50.0F, 1e6F};
    std::vector<float> expected(subjects, 1);
    for (std::size_t w = 0; w < lifts.size(); ++w) {
      const std::span<const float> row = one.phi[w].first(subjects);
      const double concentration = std::sqrt(dot(row, row)) / std::accumulate(row.begin(), row.end(), 0.0);
      for (std::size_t t = 0; t < subjects; ++t)
        expected[t] *= one.n_td[0][t] * std::pow(1 + lifts[w] * row[t], static_cast<float>(concentration));
    }
    normalize(expected);
    Matrix<float> posterior(1, subjects);
    kernels::one_topic_posterior(one.pass(), lifts, 1, posterior[0]);
    EXPECT_THAT(posterior[0], testing::Pointwise(testing::FloatNear(2e-3F), expected));
  }
}

using ShortTextTest = WorkspaceTest;

TEST_F(ShortTextTest, NeighboursAreOfTheSameSubjectAndTheGraphIsSymmetric) {
  const StoredCorpus corpus = imported(input("a.vw", planted_corpus(600, 6, 8)));
  const Dictionary dictionary = choose_dictionary(corpus.description, corpus.vocabulary, corpus.usable_tokens(), {});
  const Sample sample(Collection(corpus.documents, corpus.vocabulary, dictionary, {}), {});
  const Matrix<float> latent = unit_rows(singular_axes(sample, sample.counts.values, 6, 1, {}), {});
  const SparseMatrix graph = neighbour_graph(sample, std::vector(sample.counts.values.size(), 0.35F), latent, {});
  double alike = 0;
  for (std::size_t d = 0; d < graph.rows(); ++d) {
    double total = 0;
    for (std::size_t cell = graph.offsets[d]; cell < graph.offsets[d + 1]; ++cell) {
      const std::size_t other = graph.columns[cell];
      EXPECT_NE(other, d);
      EXPECT_THAT(std::span(graph.columns).subspan(graph.offsets[other], graph.cells(other).size()),
                  testing::Contains(d));
      total += graph.values[cell];
      alike += sample.documents[other] % 6 == sample.documents[d] % 6 ? graph.values[cell] : 0;
    }
    EXPECT_NEAR(total, 1, 1e-5);
  }
  EXPECT_GT(alike / graph.rows(), 0.97);
}

// Each text has three words of its subject, and two of one of four ways to ask, which any subject may have.
std::string requests() {
  Random random(3);
  std::string text;
  for (int d = 0; d < 3000; ++d) {
    const auto manner = random.below(4);
    text += fmt::format("d{0} s{1}key s{1}w{2} s{1}w{3} ask{4} ask{5} filler{6}\n", d, d % 10, random.below(8),
                        random.below(8), manner, manner + 4, random.below(300));
  }
  return text;
}

TEST_F(ShortTextTest, WaysToAskMakeNoTopics) {
  const Workspace workspace = built(input("a.vw", requests()), {.topics = {10}});
  const std::vector<Topic>& topics = workspace.model().levels[0].topics;
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  std::set<std::size_t> used;
  for (std::size_t d = 0; d < 3000; ++d) {
    pairs.emplace(d % 10, largest_subject(workspace.index(0).theta(d), topics));
    used.insert(largest_subject(workspace.index(0).theta(d), topics));
  }
  EXPECT_EQ(std::pair(pairs.size(), used.size()), std::pair(10UL, 10UL));
}

TEST_F(ShortTextTest, ALongTextIsLeftAMixture) {
  const ImportSettings corpus = input("a.vw", planted_corpus(60, 3, 2000));
  const TrainSettings whole{.topics = {3}, .passes = 5, .damp_counts = false};
  TrainSettings without = whole;
  without.regularizers = {parse_regularizer("0 OneTopic")};
  const Workspace first = built(corpus, whole);
  EXPECT_THAT(built(corpus, without).index(0).theta(0), testing::ElementsAreArray(first.index(0).theta(0)));
}

}  // namespace
}  // namespace topicsmith::test
