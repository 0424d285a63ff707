#include "topicsmith/corpus/landmarks.h"

#include <cmath>
#include <numeric>

#include "support/every_target.h"
#include "support/files.h"
#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/axes.h"

namespace topicsmith::test {
namespace {

Landmarks::Space whole_space(std::size_t dimensions) {
  Landmarks::Space space{Matrix<float>(1, dimensions), Matrix<float>(dimensions, dimensions)};
  for (std::size_t i = 0; i < dimensions; ++i) space.axes[i][i] = 1;
  return space;
}

TextVectors passages_of(std::initializer_list<std::span<const float>> passages) {
  TextVectors text;
  for (const std::span<const float> vector : passages) text.add(0, 10, vector);
  return text;
}

std::vector<float> counts_of(const Landmarks& landmarks, const TextVectors& text) {
  std::vector<TokenCount> cells;
  landmarks.count(text.view(), 100, cells);
  std::vector<float> counts(landmarks.size());
  for (const auto [row, count] : cells) counts.at(row - 100) = count;
  return counts;
}

TEST(Landmarks, MatchAWorkedValue) {
  Landmarks landmarks(whole_space(3), whole_space(3).axes, 0.4F);
  // Its length is 148.57, and the first two lead by 84 and 21.
  const std::array vector{127.0F, 64.0F, 43.0F};
  const std::array mirrored{43.0F, 64.0F, 127.0F};
  const auto near = testing::FloatNear(1e-5F);
  EXPECT_THAT(counts_of(landmarks, passages_of({vector})), testing::Pointwise(near, {0.8F, 0.2F, 0.0F}));
  EXPECT_THAT(counts_of(landmarks, passages_of({vector, mirrored})), testing::Pointwise(near, {0.8F, 0.4F, 0.8F}));
  EXPECT_NEAR(landmarks.nearness(passages_of({vector}).view()), 64 / 148.57, 1e-4);
  EXPECT_TRUE(landmarks.is_near(passages_of({vector}).view()));
  landmarks.set_near_from(0.5F);
  EXPECT_FALSE(landmarks.is_near(passages_of({vector}).view()));
}

TEST(Landmarks, PassOverATextWithNoVectorsOrAnotherWidth) {
  const Landmarks landmarks(whole_space(3), whole_space(3).axes, -1);
  for (const TextVectors& text : {TextVectors(), passages_of({std::array{1.0F, 2.0F}})}) {
    EXPECT_THAT(counts_of(landmarks, text), testing::Each(0));
    EXPECT_FALSE(landmarks.is_near(text.view()));
  }
}

using LandmarkKernels = EveryTarget;
INSTANTIATE_TEST_SUITE_P(Targets, LandmarkKernels, testing::ValuesIn(kernels::simd_targets()));

TEST_P(LandmarkKernels, CountAsASortOfAllCosinesDoesAndAreStoredWhole) {
  const TemporaryFolder folder;
  const Matrix<float> points = unit_rows(random_matrix(75, 20, 1), {});
  Landmarks(whole_space(20), transposed(points)).save(folder / "");
  const auto landmarks = Landmarks::load(folder / "");
  for (std::uint64_t seed = 2; seed < 30; ++seed) {
    const TextVectors text = passages_of({random_matrix(1, 20, seed)[0]});
    std::vector<float> vector(20);
    text.view().unpack(0, vector);
    std::vector<float> leads;
    for (std::size_t l = 0; l < points.rows(); ++l) leads.push_back(static_cast<float>(dot(vector, points[l])));
    std::vector<float> sorted = leads;
    std::ranges::sort(sorted, std::greater());
    for (float& lead : leads) lead -= sorted[Landmarks::kNearest];
    normalize(leads);
    EXPECT_THAT(counts_of(*landmarks, text), testing::Pointwise(testing::FloatNear(1e-4F), leads));
  }
}

TEST(LeadingSubspace, HoldsWeakAxesBesideAStrongOne) {
  Matrix<float> axes = random_matrix(5, 40, 1);
  for (float& value : axes[0]) value *= 30;
  const Matrix<float> points = times(random_matrix(200, 5, 2), axes, {});
  const Matrix<float> projected = times(points, leading_subspace(points, 8, {}), {});
  for (std::size_t row = 0; row < points.rows(); ++row)
    EXPECT_NEAR(dot(projected[row], projected[row]) / dot(points[row], points[row]), 1, 1e-3);
}

}  // namespace
}  // namespace topicsmith::test
