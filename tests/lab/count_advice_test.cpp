#include "topicsmith/lab/count_advice.h"

#include <gtest/gtest.h>

#include "topicsmith/model/starts/communities.h"

namespace topicsmith {
namespace {

TEST(CountAdvice, AgreementIsKappaAfterMatching) {
  const std::vector<std::size_t> first{0, 0, 0, 0, 1, 1, 1, 1};
  const std::vector<std::size_t> second{1, 1, 1, 0, 0, 0, 0, 0};
  // 7 of 8 agree, and chance gives ½·⅜ + ½·⅝ = ½.
  EXPECT_NEAR(matched_agreement(first, second).value_or(0), 0.75, 1e-12);
  const std::vector<std::size_t> alike(8);
  EXPECT_EQ(matched_agreement(alike, alike), 0);
  EXPECT_FALSE(matched_agreement({}, {}).has_value());
}

TEST(CountAdvice, TwoTrianglesWithABridgeAreTwoCommunities) {
  SparseMatrix graph;  // each of the seven edges once, and a node with none
  for (const auto& others : std::vector<std::vector<std::uint32_t>>{{1, 2}, {2}, {3}, {4, 5}, {5}, {}, {}}) {
    for (const std::uint32_t other : others) graph.add(other, 1);
    graph.end_row();
  }
  const std::vector<std::size_t> triangles{0, 0, 0, 1, 1, 1, 1};
  EXPECT_NEAR(Separation::of(graph, triangles).modularity(), 6.0 / 7 - 0.5, 1e-12);
  const Communities medium = find_communities(graph, {})[1];
  EXPECT_EQ(medium.count, 2);
  EXPECT_NEAR(medium.separation.modularity(), 6.0 / 7 - 0.5, 1e-12);
}

}  // namespace
}  // namespace topicsmith
