#include "topicsmith/analysis/layout.h"

#include <gmock/gmock.h>

namespace topicsmith::test {
namespace {

TEST(Spectrum, PointsOnALineComeInItsOrder) {
  const std::vector<double> places{4, 0, 9, 5, 2.5, 7};
  Matrix<double> distances(places.size(), places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < places.size(); ++j) distances[i][j] = std::abs(places[i] - places[j]);
  }
  EXPECT_THAT(spectrum_order(distances),
              testing::AnyOf(testing::ElementsAre(1, 4, 0, 3, 5, 2), testing::ElementsAre(2, 5, 3, 0, 4, 1)));
}

}  // namespace
}  // namespace topicsmith::test
