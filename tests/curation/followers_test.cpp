#include "topicsmith/curation/followers.h"

#include <gtest/gtest.h>

namespace topicsmith {
namespace {

/// Groups of so many documents, in which each is a neighbour of all the others. All are wholly in topic 0 of 3.
struct Cliques {
  explicit Cliques(std::initializer_list<std::uint32_t> sizes) {
    std::uint32_t first = 0;
    for (const std::uint32_t size : sizes) {
      for (std::uint32_t d = first; d < first + size; ++d) {
        for (std::uint32_t other = first; other < first + size; ++other) {
          if (other != d) graph.add(other, 1.0F / static_cast<float>(size - 1));
        }
        graph.end_row();
      }
      first += size;
    }
    present.resize(first);
    weights = Matrix<float>(first, 3);
    for (std::size_t d = 0; d < first; ++d) weights[d][0] = 1;
  }

  [[nodiscard]] std::vector<Placement> followers(const std::vector<Placement>& corrected) const {
    return find_followers(graph, weights, present, corrected, {});
  }

  SparseMatrix graph;
  Matrix<float> weights;
  std::vector<std::size_t> present;
};

TEST(Followers, AreTheNeighboursInTheSameTopic) {
  Cliques cliques{4, 30};
  EXPECT_EQ(cliques.followers({{0, 1}}), (std::vector<Placement>{{1, 1}, {2, 1}, {3, 1}}));
  cliques.present[2] = 2;
  EXPECT_EQ(cliques.followers({{0, 1}}), (std::vector<Placement>{{1, 1}, {3, 1}}));
}

// A walk ends at a given other document with the chance 0.85 / n, nearly. So 240 votes carry a group of up to 204.
TEST(Followers, HaveMoreThanOneVote) {
  EXPECT_EQ((Cliques{195, 300}).followers({{0, 1}}).size(), 194);
  EXPECT_TRUE((Cliques{215, 300}).followers({{0, 1}}).empty());
  // Corrections that scatter have half the votes each.
  EXPECT_EQ((Cliques{95, 110, 300}).followers({{0, 1}, {95, 2}}).size(), 94);
}

TEST(Followers, LeanToTheTopicNoLessThanTheCorrectedOne) {
  Cliques cliques{100, 300};  // two votes each, until they are cut by √(0.01 / 0.09)
  cliques.weights[0][1] = cliques.weights[7][1] = 0.08F;
  EXPECT_EQ(cliques.followers({{0, 1}}), (std::vector<Placement>{{7, 1}}));
}

TEST(Followers, AreHeldByAConfirmationAndNeverAreAWholeTopic) {
  EXPECT_TRUE((Cliques{4, 30}).followers({{0, 1}, {1, 0}}).empty());
  EXPECT_TRUE(Cliques{20}.followers({{0, 1}, {1, 1}, {2, 1}}).empty());
}

}  // namespace
}  // namespace topicsmith
