#include "topicsmith/search/blend.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "support/corpora.h"
#include "support/properties.h"
#include "topicsmith/search/feedback.h"
#include "topicsmith/search/neighbours.h"
#include "topicsmith/search/term_match.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

class BlendTest : public WorkspaceTest {
 protected:
  static Candidates every_document(const IndexedCorpus& indexed) {
    std::vector<ScoredDocument> all;
    for (std::size_t d = 0; d < indexed.corpus.size(); ++d) all.push_back({d, 0});
    return {indexed, all, {}};
  }

  /// The query is the first document's tokens, each of weight 1.
  static TermMatch match_first(const IndexedCorpus& indexed) {
    std::vector<TokenCount> weights = indexed.query_of(0).counts;
    for (TokenCount& weight : weights) weight.count = 1;
    return match_terms(indexed, every_document(indexed), weights, {});
  }

  /// Documents 0 to 39 are on one subject and 40 to 79 on another.
  Workspace two_subjects() {
    std::string lines;
    for (int d = 0; d < 80; ++d) {
      lines += std::to_string(d);
      for (int i = 0; i < 12; ++i) lines += (d < 40 ? " a" : " b") + std::to_string((d + i * (1 + d % 7)) % 23);
      lines += "\n";
    }
    return built(input("a.vw", lines), {.topics = {2}, .keep_repeats = true});
  }
};

TEST_F(BlendTest, TermsMatchWorkedValues) {
  const Workspace workspace = built(input("a.vw", "q a b\nd1 a x a y\nd2 x y b\nd3 x y y"), {.topics = {2}});
  // Both have df = 2 of 4, so idf = ln 2 counts as 1 and k1 = 3. They meet once, and occur 5 times in 4 documents.
  const double shared = 1 + 2 * 1.0 / (3 * 3);
  const double a = std::sqrt((3 + 5 * 1.25) / 7) / shared;
  const double b = std::sqrt((2 + 5 * 1.25) / 7) / shared;
  const auto at = [](double place) { return 3 - place / 15; };
  const auto saturated = [](double count, double length) { return 4 * count / (count + 3 * (0.25 + length / 4)); };
  const TermMatch match = match_first(workspace.indexed());
  EXPECT_THAT(match.scores,
              Pointwise(DoubleNear(1e-5), {a * saturated(at(0), 2) + b * saturated(at(1), 2),
                                           a * saturated(at(0) + at(2), 4), b * saturated(at(2), 3), 0.0}));
  EXPECT_THAT(match.coverage, Pointwise(DoubleNear(1e-9), {1.0, 0.5, 0.5, 0.0}));
}

TEST_F(BlendTest, WordsThatAlwaysComeTogetherCountAsOne) {
  std::string lines = "q hong kong ferry\nname hong kong\nthing ferry x\n";
  for (int i = 0; i < 20; ++i) lines += fmt::format("n{0} hong kong y{0}\nt{0} ferry x z{0}\n", i);
  const Workspace workspace = built(input("a.vw", lines), {.topics = {2}, .keep_repeats = true});
  const std::vector<double> scores = match_first(workspace.indexed()).scores;
  EXPECT_THAT(scores[1] / scores[2], testing::AllOf(testing::Gt(0.6), testing::Lt(1.0)));  // BM25 would give 2
}

TEST_F(BlendTest, AWordCountsMoreOnlyNearTheStart) {
  std::string lines = "q a\n";
  for (const int place : {0, 20, 30, 39}) {
    lines += std::to_string(place);
    for (int i = 0; i < 40; ++i) lines += i == place ? " a" : " x" + std::to_string((i + place) % 9);
    lines += "\n";
  }
  const Workspace workspace = built(input("a.vw", lines), {.topics = {2}, .keep_repeats = true});
  const std::vector<double> scores = match_first(workspace.indexed()).scores;
  EXPECT_GT(scores[1], scores[2]);
  EXPECT_GT(scores[2], scores[3]);
  EXPECT_EQ(scores[3], scores[4]);
}

RC_GTEST_PROP(Neighbours, GapsEqualThoseOfAPlainComparison, (std::uint32_t seed)) {
  const auto size = *rc::gen::inRange<std::size_t>(0, 30);
  Random random(seed);
  SparseMatrix words;
  std::vector<std::vector<float>> dense(size, std::vector<float>(20));
  std::vector<double> scores;
  for (std::vector<float>& row : dense) {
    for (std::uint32_t word = 0; word < row.size(); ++word) {
      if (random.next() % 4 == 0) words.add(word, row[word] = static_cast<float>(random.next() % 100'003) / 3e5F);
    }
    words.end_row();
    scores.push_back(1 / static_cast<double>(scores.size() + 1));
  }
  const std::vector<double> gaps = gaps_to_neighbours(scores, words);
  RC_ASSERT(gaps.size() == size);
  for (std::size_t i = 0; i < size; ++i) {
    std::vector<ScoredDocument> others;
    for (std::size_t j = 0; j < size; ++j) {
      if (j != i) others.push_back({j, std::inner_product(dense[i].begin(), dense[i].end(), dense[j].begin(), 0.0F)});
    }
    keep_best(others, 5);
    double sum = 0;
    double total = 0.3;
    for (const auto [j, cosine] : others) {
      if (j < i && i > 3) sum += cosine * (scores[std::max<std::size_t>(j, 3)] - scores[i]);
      total += cosine;
    }
    RC_ASSERT(std::abs(gaps[i] - sum / total) < 1e-5);
  }
}

TEST(Neighbours, OnlyLiftAndNeverPastTheFourth) {
  SparseMatrix words;
  for (const std::uint32_t word : {0, 1, 2, 3, 0, 4}) {
    words.add(word, 1);
    words.end_row();
  }
  EXPECT_THAT(gaps_to_neighbours(std::vector{9.0, 5.0, 4.0, 3.0, 1.7, 1.0}, words),
              Pointwise(DoubleNear(1e-9), {0.0, 0.0, 0.0, 0.0, 1.0, 0.0}));
}

TEST_F(BlendTest, TellingWordsAreTheRarestThatAnotherDocumentHas) {
  const Workspace workspace =
      built(input("a.vw", "d0 own rare often often all\nd1 rare all\nd2 often all\nd3 often all"), {.topics = {2}});
  const IndexedCorpus& indexed = workspace.indexed();
  std::map<std::string, double> words;
  for (const auto [token, weight] : telling_words(indexed, 0, 2))
    words[std::string(indexed.vocabulary[token].key)] = weight;
  const double rare = 1 + std::log(5.0 / 3);
  const double often = (1 + std::numbers::ln2) * (1 + std::log(5.0 / 4));
  EXPECT_THAT(words, testing::ElementsAre(testing::Pair("often", DoubleNear(often / std::hypot(rare, often), 1e-6)),
                                          testing::Pair("rare", DoubleNear(rare / std::hypot(rare, often), 1e-6))));
}

TEST_F(BlendTest, TheActiveTopicsAreThoseOfTheFirstHitsOrOfTheMarks) {
  const Workspace workspace = two_subjects();
  const IndexedCorpus& indexed = workspace.indexed();
  const Candidates candidates = every_document(indexed);
  std::vector<ScoredDocument> hits;
  for (std::size_t d = 0; d < 80; ++d) hits.push_back({d, -static_cast<double>(d)});
  const auto shares = [&](const std::vector<std::size_t>& relevant, const std::vector<std::size_t>& irrelevant) {
    const std::vector<double> all = candidates.share_in(gather_feedback(indexed, hits, relevant, irrelevant).active);
    return std::vector{all[30], all[70]};
  };
  // With m = 1 and p = ½, m / (m + 4p + u) is ⅓, or ¼ if u = 1.
  EXPECT_THAT(shares({}, {}), Pointwise(DoubleNear(0.03), {1.0 / 3, 0.0}));
  EXPECT_THAT(shares({50}, {}), Pointwise(DoubleNear(0.03), {0.0, 1.0 / 3}));
  EXPECT_THAT(shares({50}, {60}), Pointwise(DoubleNear(0.03), {0.0, 0.25}));
}

TEST_F(BlendTest, AskingForMoreHitsKeepsTheOrderOfTheFirst) {
  const Workspace workspace = two_subjects();
  const auto first = [&](std::size_t count) {
    std::vector<std::size_t> documents;
    for (const ScoredDocument& hit :
         blend(workspace.indexed(), workspace.indexed().query_of(3), {}, count, {80, true}, {}))
      documents.push_back(hit.document);
    documents.resize(20);
    return documents;
  };
  EXPECT_EQ(first(20), first(5000));
  EXPECT_THAT(first(20), testing::Each(testing::Lt(40U)));
}

}  // namespace
}  // namespace topicsmith::test
