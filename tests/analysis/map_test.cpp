#include <gmock/gmock.h>

#include <set>

#include "topicsmith/analysis/map/crowding.h"
#include "topicsmith/analysis/map/document_layout.h"
#include "topicsmith/analysis/map/label_spot.h"
#include "topicsmith/analysis/map/nearest_points.h"
#include "topicsmith/analysis/map/packed_terms.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/corpus/vectors.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith::test {
namespace {

/// Points on a ring, whose words and vectors are drawn from a stretch of it. The topics say nothing of that.
struct RingSpace : DocumentSpace {
  RingSpace(std::uint32_t points, bool with_vectors) {
    constexpr std::size_t kDimensions = 8;
    Random random(3);
    columns = words = 300;
    if (with_vectors) vectors = Matrix<std::int8_t>(points, kDimensions);
    for (std::uint32_t point = 0; point < points; ++point) {
      const std::uint64_t first = random.below(words);
      std::set<std::uint64_t> own;
      while (own.size() < 8) own.insert((first + random.below(30)) % words);
      std::vector<float> weights;
      while (weights.size() < own.size()) weights.push_back(static_cast<float>(random.uniform()));
      scale_to_unit_length(weights);
      for (const std::uint64_t word : own)
        terms.add(static_cast<std::uint32_t>(word), weights[terms.columns.size() % 8] * (with_vectors ? 0.3F : 1));
      terms.end_row();
      topics.push_back(4 * point / points);
      point_of.push_back(point);
      if (!with_vectors) continue;
      TextVectors packed;  // which have nothing to do with the words, so that only the descent can find them
      packed.add(0, 1, random_matrix(1, kDimensions, random.next())[0]);
      std::ranges::copy(packed.values, vectors[point].begin());
      scales.push_back(0.95F * packed.passages[0].scale);
    }
  }

  [[nodiscard]] double likeness(std::size_t a, std::size_t b) const {
    double sum = 0;
    for (std::size_t i = terms.offsets[a]; i < terms.offsets[a + 1]; ++i) {
      for (std::size_t j = terms.offsets[b]; j < terms.offsets[b + 1]; ++j)
        sum += terms.columns[i] == terms.columns[j] ? terms.values[i] * terms.values[j] : 0;
    }
    for (std::size_t i = 0; i < vectors.columns(); ++i)
      sum += scales[a] * scales[b] * static_cast<float>(vectors[a][i] * vectors[b][i]);
    return sum;
  }
};

double plane_distance(Place a, Place b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

TEST(PackedTerms, GiveTheDotProductWithinTheirRounding) {
  for (const auto& [columns, step] : {std::pair{300U, 1.0 / 65535}, {65536U, 1.0 / 32767}, {1'000'000U, 1.0 / 4095}}) {
    RingSpace space(100, false);
    for (std::uint32_t& column : space.terms.columns) column += columns - 300;
    space.terms.add(columns - 1, 1);  // every bit of a weight, beside the highest column
    space.terms.end_row();
    space.columns = columns;
    const PackedTerms packed(space);
    std::vector<std::uint16_t> weights(columns);
    for (std::size_t a = 0; a < space.size(); ++a) {
      packed.spread(packed[a], weights);
      // Each of two unit vectors of 8 cells is off by at most √8 half-steps.
      for (std::size_t b = 0; b < space.size(); ++b)
        ASSERT_NEAR(packed.dot(weights, packed[b]), space.likeness(a, b), 3 * step) << columns;
      packed.clear(packed[a], weights);
    }
  }
}

TEST(NearestPoints, AreNearlyThoseOfBruteForce) {
  for (const bool with_vectors : {false, true}) {
    const RingSpace space(1500, with_vectors);
    const std::vector<NearPoints> nearest = nearest_points(space, {});
    std::size_t found = 0;
    for (std::size_t point = 0; point < space.size(); point += 15) {
      std::vector<double> all;
      for (std::size_t other = 0; other < space.size(); ++other)
        all.push_back(other == point ? 0 : space.likeness(point, other));
      std::vector<double> sorted = all;
      std::ranges::nth_element(sorted, sorted.begin() + 14, std::greater());
      std::set<std::uint32_t> distinct;
      for (const NearPoint near : nearest[point]) {
        ASSERT_TRUE(near.exists() && distinct.insert(near.point).second);
        EXPECT_NEAR(near.likeness, all[near.point], 2e-5);  // the weights are rounded to 16 bits
        found += all[near.point] >= sorted[14] ? 1 : 0;
      }
      EXPECT_TRUE(std::ranges::is_sorted(nearest[point], std::greater(), &NearPoint::likeness));
    }
    EXPECT_GT(found, 0.95 * 1500) << with_vectors;
  }
}

TEST(Crowding, PushesAsTheSumOverAllPairsDoes) {
  for (const float side : {3.0F, 150.0F}) {
    Random random(1);
    std::vector<Place> places(2000);
    for (Place& place : places)
      place = {side * static_cast<float>(random.uniform() * random.uniform()),
               side / 3 * static_cast<float>(random.uniform())};
    Crowding crowding;
    crowding.measure(places);
    double error = 0;
    double size = 0;
    for (const Place& place : std::span(places).first(100)) {
      Place exact{};
      for (const Place& other : places) {
        const auto q = static_cast<float>(1 / (1 + std::pow(plane_distance(place, other), 2)));
        exact = {exact[0] + q * q * (place[0] - other[0]), exact[1] + q * q * (place[1] - other[1])};
      }
      error += plane_distance(crowding.push(place), exact);
      size += plane_distance({}, exact);
    }
    // A wide map's cells are a third of the kernel's width, and smooth what is nearer than that.
    EXPECT_LT(error / size, side < 10 ? 0.15 : 0.35) << side;
  }
}

/// Of each point from `first` on with the one that is nearest on the plane.
double likeness_on_plane(const RingSpace& space, std::span<const Place> places, std::size_t first) {
  double sum = 0;
  for (std::size_t point = first; point < space.size(); ++point) {
    std::size_t nearest = point == 0 ? 1 : 0;
    for (std::size_t other = 0; other < space.size(); ++other) {
      if (other != point &&
          plane_distance(places[point], places[other]) < plane_distance(places[point], places[nearest]))
        nearest = other;
    }
    sum += space.likeness(point, nearest);
  }
  return sum / static_cast<double>(space.size() - first);
}

TEST(DocumentLayout, PutsLikePointsTogetherAndLaterOnesAmongThem) {
  const RingSpace space(500, false);
  const std::vector<Place> places = lay_out_documents(space, {}, {});
  EXPECT_GT(likeness_on_plane(space, places, 0), 0.35);  // by chance it is 0.02

  std::vector<std::optional<Place>> kept(places.begin(), places.begin() + 400);
  kept.resize(500);
  const std::vector<Place> grown = lay_out_documents(space, kept, {});
  EXPECT_TRUE(std::equal(places.begin(), places.begin() + 400, grown.begin()));
  EXPECT_GT(likeness_on_plane(space, grown, 400), 0.35);
}

TEST(DocumentLayout, IsTheSameWithAnyThreads) {
  const RingSpace space(2500, true);
  std::vector<Place> by_one;
  with_threads(1, [&] { by_one = lay_out_documents(space, {}, {}); });
  with_threads(3, [&] { EXPECT_EQ(lay_out_documents(space, {}, {}), by_one); });
}

TEST(DocumentLayout, GivesCopiesAndEmptyDocumentsPlacesOfTheirOwn) {
  for (const std::uint32_t points : {0, 1, 2, 40}) {
    RingSpace space(points, false);
    space.point_of.insert(space.point_of.end(), 30, points > 0 ? 0 : DocumentSpace::kNoPoint);
    space.point_of.insert(space.point_of.end(), 5, DocumentSpace::kNoPoint);
    const std::vector<Place> places = lay_out_documents(space, {}, {});
    EXPECT_EQ(std::set(places.begin(), places.end()).size(), points + 35);
    for (std::size_t d = 0; d < places.size(); ++d)
      EXPECT_LT(plane_distance(places[d], places[0]), d >= points && d < points + 30 ? 3 : 200);
  }
}

TEST(LabelSpot, IsOnTheThickestIslandAndNotBetweenTwo) {
  std::vector<Place> places;
  for (int i = 0; i < 40; ++i) places.push_back({10 + static_cast<float>(i) / 100, 5});
  for (int i = 0; i < 50; ++i) places.push_back({0, static_cast<float>(i) / 5});
  const LabelSpot spot = label_spot(places);
  EXPECT_LT(plane_distance(spot.place, {10.2F, 5}), 0.1);
  EXPECT_LT(spot.nearest, 40);
  EXPECT_NEAR(spot.radius, 10.2, 0.2);
}

}  // namespace
}  // namespace topicsmith::test
