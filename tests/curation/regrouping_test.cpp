#include <gmock/gmock.h>

#include <cmath>

#include "support/corpora.h"
#include "topicsmith/curation/graph_groups.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/workspace/editing.h"

namespace topicsmith::test {
namespace {

using testing::ElementsAre;

/// Cliques of four nodes, of which the first of each is also linked to the first of the next.
SparseMatrix chained_cliques(std::uint32_t cliques) {
  SparseMatrix graph;
  for (std::uint32_t node = 0; node < 4 * cliques; ++node) {
    for (std::uint32_t other = 0; other < 4 * cliques; ++other) {
      const bool is_bridge = node % 4 == 0 && (other == node + 4 || node == other + 4);
      if (other != node && (other / 4 == node / 4 || is_bridge)) graph.add(other, 1);
    }
    normalize(std::span(graph.values).subspan(graph.offsets.back()));
    graph.end_row();
  }
  return graph;
}

TEST(GraphGroups, ABlockFitsByItsLinksBeyondChance) {
  // Chance puts 10² / 50 = 2 of the 10 inside.
  EXPECT_NEAR(block_fit(8, 10, 50), 8 * std::log(4) + 2 * std::log(0.25), 1e-12);
  EXPECT_NEAR(block_fit(2, 10, 50), 0, 1e-12);
  EXPECT_EQ(block_fit(50, 50, 50), 0);
}

TEST(GraphGroups, TwinsAreJoinedFirstUnlessBothAreApart) {
  const SparseMatrix graph = chained_cliques(3);
  const std::vector<std::size_t> grouping{0, 0, 0, 0, 1, 2, 2, 2, 3, 3, 3, 3};
  EXPECT_THAT(join_groups(graph, grouping, {false, false, false, false}, 1), ElementsAre(0, 2, 2, 3));
  EXPECT_THAT(join_groups(graph, grouping, {false, true, false, false}, 1), ElementsAre(0, 1, 1, 3));
  EXPECT_THAT(join_groups(graph, grouping, {false, true, true, false}, 9), ElementsAre(1, 1, 2, 1));
}

TEST(GraphGroups, AStrayFollowsItsNeighboursAndOneInNoGroupStays) {
  const std::vector<std::size_t> grouping{0, 0, 0, 70, 70, 70, 70, kNoGroup};
  EXPECT_THAT(follow_neighbours(chained_cliques(2), grouping, 71, {}), ElementsAre(0, 0, 0, 0, 70, 70, 70, kNoGroup));
}

using RegroupingTest = WorkspaceTest;

TEST_F(RegroupingTest, AMixtureTakesThePlaceThatTwinsGiveUp) {
  built(input("a.vw", planted_corpus(600, 6)), {.topics = {6}});
  const std::string mixture = merge(root_, {"t1", "t2"}).found.at(0).id;
  split_apart(root_, "t3", 2);
  mark(root_, {.topics = {mixture}, .verdict = Verdict::kBad});
  const EditReport report = improve(root_);
  std::multiset<std::string> subjects;
  for (const auto* topics : {&report.changed, &report.found}) {
    for (const EditedTopic& topic : *topics) {
      std::set<std::string> own;
      for (const std::string& word : topic.words) own.insert(word.substr(0, 2));
      subjects.insert(own.begin(), own.end());
    }
  }
  EXPECT_THAT(subjects, ElementsAre("s0", "s1", "s2", "s3", "s4", "s5"));
  EXPECT_THAT(report.notes, testing::IsEmpty());
}

TEST_F(RegroupingTest, ASparseLevelLosesAFormForGood) {
  std::string text = planted_corpus(900, 40);
  for (int d = 0; d < 12; ++d) text += fmt::format("f{} s{}w0 s{}w1 s{}w2 xa:6 xb:5 xc:4 xd:3\n", d, d, d + 1, d + 2);
  built(input("a.vw", text), {.topics = {150}, .passes = 3});
  const auto holders = [&] {
    const Model model = Workspace(root_).model();
    const Level& level = model.levels[0];
    EXPECT_NE(level.phi.sparse(), nullptr);
    std::vector<std::string> ids;
    for (const Draft& topic : drafts_of(level)) {
      const auto is_formula = [](const std::string& word) { return word[0] == 'x'; };
      if (!topic.background && std::ranges::any_of(top_words(topic, model.dictionary), is_formula))
        ids.push_back(topic.id);
    }
    return ids;
  };
  mark(root_, {.topics = holders(), .verdict = Verdict::kBad});
  for (int round = 0; round < 2; ++round) {
    improve(root_);
    EXPECT_THAT(holders(), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace topicsmith::test
