#include <cmath>
#include <numeric>
#include <set>

#include "support/files.h"
#include "support/properties.h"
#include "topicsmith/measures/clusters.h"
#include "topicsmith/measures/intratext.h"
#include "topicsmith/measures/scorer.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Optional;

auto near(double value, double tolerance = 1e-6) { return Optional(DoubleNear(value, tolerance)); }

/// A letter is the row of its place in the alphabet, and x is outside the model.
Texts texts_of(const std::vector<std::string>& documents) {
  std::vector<Texts::Loose> loose;
  for (const std::string& letters : documents) {
    Texts::Loose& document = loose.emplace_back();
    for (const char letter : letters) {
      document.sequence.push_back(letter == 'x' ? kUnknownToken : letter - 'a');
      if (letter != 'x') document.counts.push_back({document.sequence.back(), 1});
    }
    merge_counts(document.counts);
  }
  return {loose, true};
}

Matrix<float> matrix_of(const std::vector<std::vector<float>>& rows) {
  Matrix<float> matrix(rows.size(), rows[0].size());
  for (std::size_t i = 0; i < rows.size(); ++i) std::ranges::copy(rows[i], matrix[i].begin());
  return matrix;
}

PairCounts pairs_of(const std::vector<std::string>& documents, std::size_t width,
                    Counting counting = Counting::kExact) {
  return count_word_pairs(texts_of(documents), std::vector<std::vector<TokenId>>{{0, 1, 2}}, {&width, 1}, counting,
                          {})[0][0];
}

TEST(Coherence, MatchesWorkedValues) {
  const std::vector<std::string> documents{"abaxcxxb", "cxb", "axxcaax", "xx"};
  const PairCounts gensim = pairs_of(documents, 3, Counting::kGensim);
  EXPECT_THAT(gensim.cells, ElementsAre(5, 1, 2, 1, 4, 1, 2, 1, 7));
  EXPECT_THAT((std::array{newman(gensim), mean_npmi(gensim), c_v(gensim)}),
              ElementsAre(near(-0.498429864, 1e-9), near(-0.208628527, 1e-9), near(0.324918931, 1e-9)));
  const PairCounts exact = pairs_of(documents, 3);
  EXPECT_THAT((std::array{newman(exact), mean_npmi(exact), c_v(exact)}),
              ElementsAre(near(-0.356540592, 1e-9), near(-0.164796126, 1e-9), near(0.380454494, 1e-9)));
  const PairCounts whole = pairs_of(documents, kWholeDocuments);
  EXPECT_THAT(umass(whole), near(-0.231049060, 1e-9));
  EXPECT_THAT(mimno(whole), near(std::log(2 / 2.0) + std::log(3 / 2.0) + std::log(3 / 2.0)));
  EXPECT_THAT(mean_ppmi(whole), near(2 * std::log(8.01 / 6.01) / 3));
  EXPECT_FALSE(mean_npmi(pairs_of({"ax"}, 3)));
  EXPECT_THAT(mean_npmi(pairs_of({"ab"}, 3)), near(1));
}

RC_GTEST_PROP(WordPairs, EqualAWalkOverEveryWindow, (bool as_gensim)) {
  const std::string text = *rc::gen::scale(4, text_of({"a", "b", "c", "x", "xx"}));
  const std::size_t asked = *rc::gen::inRange(2, 9);
  const std::size_t width = std::min(asked, text.size());
  std::vector<std::uint64_t> expected(9);
  std::set<char> present;
  for (std::size_t start = 0; start + width <= text.size(); ++start) {
    if (start > 0 && as_gensim) {
      present.erase(text[start - 1]);
      present.insert(text[start + width - 1]);
    } else {
      present = {&text[start], &text[start + width]};
    }
    for (int cell = 0; cell < 9; ++cell)
      expected[cell] += present.count("abc"[cell / 3]) * present.count("abc"[cell % 3]);
  }
  RC_ASSERT(pairs_of({text}, asked, as_gensim ? Counting::kGensim : Counting::kExact).cells == expected);
}

RC_GTEST_PROP(WordPairs, AreTheSameWhateverOtherTopicsShareThem, ()) {
  const auto words = rc::gen::unique<std::vector<TokenId>>(3, rc::gen::resize(100, rc::gen::inRange<TokenId>(0, 5)));
  const auto topics = *rc::gen::container<std::vector<std::vector<TokenId>>>(4, words);
  const Texts texts = texts_of({"abcdeabx", "eexdca", "", "bxxxd"});
  const std::array<std::size_t, 2> widths{3, kWholeDocuments};
  const auto together = count_word_pairs(texts, topics, widths, Counting::kExact, {});
  for (std::size_t t = 0; t < topics.size(); ++t) {
    const auto alone = count_word_pairs(texts, {&topics[t], 1}, widths, Counting::kExact, {});
    for (std::size_t i = 0; i < widths.size(); ++i) RC_ASSERT(together[i][t].cells == alone[i][0].cells);
  }
}

TEST(Intratext, MatchesTheWorkedExample) {
  const WordTopics words(matrix_of({{0.8, 0.1, 0.1}, {0.5, 0.4, 0.1}, {0.1, 0.7, 0.2}, {0, 0, 0}, {0.1, 0.1, 0.8}}), 5,
                         true);
  const Texts texts = texts_of({"abcxadeebc"});
  EXPECT_THAT(toplen(texts, words, {}), ElementsAre(3, 1, 4));
  EXPECT_THAT(focon(texts, words, {}), near(-0.828571));
  EXPECT_THAT(semantic_variance(texts, words, 3, {}), ElementsAre(near(-0.075556), near(-0.046667), near(-0.068889)));
  EXPECT_THAT(semantic_pairs(texts, words, 3, {}), testing::FieldsAre(near(-0.701575), near(0.516442)));
  EXPECT_THAT(toplen(texts_of({"aa"}), words, {}), ElementsAre(2, std::nullopt, std::nullopt));

  const TextSegmentScores segments = segment_scores(texts_of({"abcaeebc"}), words, {.gap = 2, .window = 2}, {});
  EXPECT_THAT((std::array{segments.length[0], segments.weight[0], segments.window[0]}),
              ElementsAre(2, near(1.3), near((1.3 + 1.0 + 0.7) / 3)));
  EXPECT_THAT(segment_scores(texts_of({"a"}), words, {.specificity = Specificity::kMaximum}, {}).weight[0], near(0.7));
  EXPECT_THAT(segment_scores(texts_of({"a"}), words, {.specificity = Specificity::kAverage}, {}).weight[0],
              near(0.8 - 1 / 3.0));
}

TEST(TopicShapes, MatchWorkedValues) {
  const Matrix<float> topics = matrix_of({{0.5, 0.5, 0, 0}, {0, 0.5, 0.25, 0.25}});
  const auto distance = [&](TopicDistance kind) { return topic_distances(topics, topics, kind, {})[1][0]; };
  EXPECT_NEAR(distance(TopicDistance::kL2), std::sqrt(0.375), 1e-6);
  EXPECT_NEAR(distance(TopicDistance::kCosine), 1 - 0.25 / std::sqrt(0.5 * 0.375), 1e-6);
  EXPECT_NEAR(distance(TopicDistance::kHellinger), std::sqrt(0.5), 1e-6);
  EXPECT_NEAR(distance(TopicDistance::kJensenShannon), std::sqrt(std::log(2) / 2), 1e-6);
  EXPECT_THAT(entropies(topics, 1).renyi, near(-std::log(0.75) - 2 * std::log(3 / 8.0)));
  // The singular values are 1 and ½, and the sizes in the same order ¾ and ¼.
  EXPECT_NEAR(spectral_divergence(matrix_of({{0.25, 0.25, 0.25, 0.25, 0}, {0, 0, 0, 0, 1}}), {3000, 1000}, {}),
              (std::log(9 / 8.0) + std::log(4 / 3.0)) / 24, 1e-6);
  EXPECT_NEAR(blei_lafferty(matrix_of({{0.8, 0.2}, {0.2, 0.8}}))[0], 0.6 * std::log(2), 1e-6);
  const Level level{{{.mass = 3}, {.mass = 1}}, share(transposed(topics))};
  EXPECT_THAT(kernels_of(level, 4, 0.3)[0], testing::FieldsAre(2, 1, 0.875));
}

TEST(Clusters, MatchWorkedValues) {
  const std::vector<std::vector<float>> points{{0}, {2}, {10}};
  const std::vector<std::size_t> clusters{0, 0, 2};
  EXPECT_THAT(silhouette(points, clusters, {}), near((0.8 + 0.75 + 0) / 3));
  ClusterSpread spread(3, 1);
  LabelTable table(3);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_FALSE(spread.index());
    spread.add(clusters[i], points[i]);
    table.add(clusters[i], i == 0 ? "p" : "q");
  }
  EXPECT_THAT(spread.index(), near(54 / 2.0));
  EXPECT_THAT(table.purity(), near(2 / 3.0));
  EXPECT_THAT(table.nmi(), near(std::log(27 / 16.0) / std::log(27 / 4.0)));
}

RC_GTEST_PROP(Matching, IsAsCheapAsTheBestPermutation, ()) {
  Matrix<double> costs(*rc::gen::inRange(1, 6), *rc::gen::inRange(1, 6));
  for (std::size_t i = 0; i < costs.rows(); ++i)
    std::ranges::generate(costs[i], [] { return *rc::gen::inRange(0, 9); });
  std::vector<std::size_t> order(std::max(costs.rows(), costs.columns()));
  std::iota(order.begin(), order.end(), 0);
  double best = 1e9;
  do {
    double total = 0;
    for (std::size_t i = 0; i < costs.rows(); ++i) total += order[i] < costs.columns() ? costs[i][order[i]] : 0;
    best = std::min(best, total);
  } while (std::ranges::next_permutation(order).found);
  const auto matched = best_matching(costs);
  for (std::size_t i = 0; i < costs.rows(); ++i) best -= matched[i] ? costs[i][*matched[i]] : 0;
  RC_ASSERT(best == 0);
}

TEST(Matching, MeasuresTopWordsApart) {
  const TopWordLists first{{{0, 0.5}, {1, 0.25}}};
  const TopWordLists second{{{1, 0.5}, {2, 0.25}}};
  EXPECT_DOUBLE_EQ(unshared_words(first, second)[0][0], 0.5);
  EXPECT_DOUBLE_EQ(jaccard_distances(first, second)[0][0], 1 - 0.25 / 1.25);
}

}  // namespace
}  // namespace topicsmith::test
