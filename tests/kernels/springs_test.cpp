#include "topicsmith/kernels/springs.h"

#include "support/every_target.h"
#include "topicsmith/base/hash.h"

namespace topicsmith::test {
namespace {

class Springs : public EveryTarget {};

TEST_P(Springs, PullAsTheirFormulaSays) {
  Random random(1);
  std::vector<std::array<float, 2>> places(70);
  SparseMatrix links;
  for (auto& place : places) {
    place = {static_cast<float>(5 * random.uniform()), static_cast<float>(5 * random.uniform())};
    for (std::size_t i = 0; i < links.rows() % 37; ++i)
      links.add(static_cast<std::uint32_t>(random.below(places.size())), static_cast<float>(random.uniform()));
    links.end_row();
  }
  std::vector<kernels::Pull> pulls(places.size() - 3);
  kernels::pull_by_springs(links, places, {3, places.size()}, pulls);
  for (std::size_t row = 3; row < places.size(); ++row) {
    std::array<double, 3> sums{};
    for (std::size_t cell = links.offsets[row]; cell < links.offsets[row + 1]; ++cell) {
      const double x = places[links.columns[cell]][0] - places[row][0];
      const double y = places[links.columns[cell]][1] - places[row][1];
      const double pq = links.values[cell] / (1 + x * x + y * y);
      sums = {sums[0] + pq * x, sums[1] + pq * y, sums[2] + pq};
    }
    EXPECT_NEAR(pulls[row - 3].force[0], sums[0], 1e-5);
    EXPECT_NEAR(pulls[row - 3].force[1], sums[1], 1e-5);
    EXPECT_NEAR(pulls[row - 3].stiffness, sums[2], 1e-5);
  }
}

INSTANTIATE_TEST_SUITE_P(Simd, Springs, testing::ValuesIn(kernels::simd_targets()),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace topicsmith::test
