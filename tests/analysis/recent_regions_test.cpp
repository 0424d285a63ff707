#include "topicsmith/analysis/recent_regions.h"

#include <gmock/gmock.h>

#include <cmath>

#include "topicsmith/base/hash.h"

namespace topicsmith::test {
namespace {

constexpr std::size_t kBlockNodes = 50;
constexpr std::size_t kGraphBlocks = 20;

/// Blocks of nodes, each linked to ten others of its block. `chance` gives a block's share of recent nodes.
std::vector<RecentRegion> regions_in_blocks(std::uint64_t seed, FunctionRef<double(std::size_t block)> chance) {
  Random random(seed);
  SparseMatrix graph;
  Matrix<float> points(kGraphBlocks * kBlockNodes, kGraphBlocks);
  std::vector<bool> is_recent;
  for (std::size_t node = 0; node < points.rows(); ++node) {
    const std::size_t block = node / kBlockNodes;
    for (const std::size_t step : {1, 2, 5, 11, 19, 31, 39, 45, 48, 49})
      graph.add(static_cast<std::uint32_t>(block * kBlockNodes + (node + step) % kBlockNodes), 0.1F);
    graph.end_row();
    points[node][block] = 1;
    is_recent.push_back(random.uniform() < chance(block));
  }
  return find_recent_regions(graph, points, is_recent, {});
}

TEST(RecentRegions, StepsAreLogLikelihoodRatios) {
  const WalkSteps even(0.5);  // q = 30 / 31
  EXPECT_NEAR(even.recent, std::log(60.0 / 31), 1e-12);
  EXPECT_NEAR(even.old, std::log(2.0 / 31), 1e-12);
  const WalkSteps rare(0.01);  // q = 2 / 3
  EXPECT_NEAR(rare.recent, std::log(200.0 / 3), 1e-12);
  EXPECT_NEAR(0.01 * std::exp(rare.recent) + 0.99 * std::exp(rare.old), 1, 1e-12);
}

TEST(RecentRegions, ChanceSeldomMakesASureOne) {
  int sure = 0;
  int weaker = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    for (const RecentRegion& region : regions_in_blocks(seed, [](std::size_t) { return 0.15; }))
      ++(region.is_sure ? sure : weaker);
  }
  EXPECT_LE(sure, 1);
  EXPECT_LE(weaker, 25);
}

TEST(RecentRegions, ANewBlockIsOneAndASurgeIsNone) {
  const auto regions = regions_in_blocks(1, [](std::size_t block) {
    if (block == 3) return 1.0;
    return block == 7 ? 0.5 : 0.1;
  });
  ASSERT_EQ(regions.size(), 1);
  EXPECT_TRUE(regions[0].is_sure);
  EXPECT_EQ(regions[0].nodes.size(), kBlockNodes);
  EXPECT_THAT(regions[0].nodes, testing::Each(testing::AllOf(testing::Ge(150), testing::Lt(200))));
}

}  // namespace
}  // namespace topicsmith::test
