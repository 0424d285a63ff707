#include <set>

#include "support/reference_em.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/matrix_model.h"
#include "topicsmith/model/passes.h"
#include "topicsmith/model/starts/divided_start.h"
#include "topicsmith/model/starts/family.h"

namespace topicsmith::test {
namespace {

TEST(SamplePlan, GrowsFourfoldAndEndsWithAllTheDocuments) {
  const SamplePlan million = SamplePlan::of(1'000'000, 1000, false);
  EXPECT_EQ(million.first, 30'000);
  EXPECT_EQ(std::set(million.later.begin(), million.later.end()), (std::set<std::size_t>{120'000, 1'000'000}));
  EXPECT_TRUE(std::ranges::is_sorted(million.later));
  EXPECT_EQ(SamplePlan::of(1'000'000, 5000, false).first, 150'000);
  EXPECT_EQ(SamplePlan::of(1'000'000, 1000, true).first, 125'000);
  EXPECT_EQ(SamplePlan::of(70'000, 2000, false).first, 70'000);
  EXPECT_TRUE(SamplePlan::of(70'000, 2000, false).later.empty());
}

/// Sorted by three subjects of ten features each. Every `rarity`th document has one more feature, of its own, and every
/// `spacing`th alone has any.
SparseMatrix sorted_documents(std::uint32_t spacing, std::uint32_t rarity) {
  constexpr std::uint32_t kDocuments = 60'000;
  Random random(1);
  SparseMatrix counts;
  for (std::uint32_t d = 0; d < kDocuments; ++d) {
    for (std::uint32_t w = 0; w < 10 && d % spacing == 0; w += 1 + static_cast<std::uint32_t>(random.below(5)))
      counts.add(d * 3 / kDocuments * 10 + w, 1);
    if (d % rarity == 0) counts.add(30 + d / rarity, 1);
    counts.end_row();
  }
  return counts;
}

TEST(LargeCorpus, OfMostlyEmptyDocumentsTakesNoSamples) {
  const Model model = fit_matrix(sorted_documents(10'000, 60'000), 31, {.topics = {3}}, nullptr);
  const Model full = fit_matrix(sorted_documents(10'000, 60'000), 31, {.topics = {3}, .dense = true}, nullptr);
  EXPECT_EQ(to_table(matrix_components(model, 31).view()), to_table(matrix_components(full, 31).view()));
}

TEST(LargeCorpus, KeepsItsRareWordsInATopicThatIsNotSmoothed) {
  const TrainSettings settings{.topics = {3}, .regularizers = {RegularizerSpec::of(SmoothPhi{}, -1e-15)}};
  const Matrix<float> phi = matrix_components(fit_matrix(sorted_documents(1, 3000), 50, settings, nullptr), 50);
  for (std::size_t w = 30; w < 50; ++w) EXPECT_GT(phi[0][w] + phi[1][w] + phi[2][w], 0) << w;
}

TEST(LargeCorpus, SamplesGiveTheTopicsThatFullPassesDo) {
  const SparseMatrix counts = sorted_documents(1, 60'000);
  const auto topics = [&](std::optional<int> passes) {
    return fit_matrix(counts, 31, {.topics = {3}, .passes = passes}, nullptr);
  };
  const Model sampled = topics({});
  const Model full = topics(6);
  EXPECT_TRUE(
      close(to_table(matrix_components(sampled, 31).view()), to_table(matrix_components(full, 31).view()), 0.01));
  for (std::size_t t = 0; t < 4; ++t)
    EXPECT_NEAR(sampled.levels[0].topics[t].mass / full.levels[0].topics[t].mass, 1, 0.01);
}

/// Text i is of subject i % subjects: it has some of that subject's five words, and more that all the subjects share.
SparseMatrix sibling_texts(std::uint32_t texts, std::uint32_t subjects, Random& random) {
  SparseMatrix counts;
  for (std::uint32_t i = 0; i < texts; ++i) {
    for (std::uint32_t w = 0; w < 40; ++w) {
      if (random.below(4) == 0) counts.add(w, 1);
    }
    for (std::uint32_t w = 0; w < 5; ++w) {
      if (w == i % 5 || random.below(3) > 0) counts.add(40 + i % subjects * 5 + w, 1);
    }
    counts.end_row();
  }
  return counts;
}

TEST(Family, JoinsTheGroupsOfOneSubjectBeforeAnyOthers) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    Family family(sibling_texts(200, 4, random), 10, 4, seed);
    std::vector<std::size_t> groups = family.groups();
    const std::vector<Family::Join> joins = family.join_all();
    ASSERT_EQ(joins.size(), 9);
    EXPECT_TRUE(std::ranges::is_sorted(joins, {}, &Family::Join::loss));
    for (const Family::Join& join : std::span(joins).first(6)) std::ranges::replace(groups, join.from, join.into);
    EXPECT_EQ(std::set(groups.begin(), groups.begin() + 8).size(), 4);
    std::size_t agreeing = 0;
    for (std::size_t i = 4; i < groups.size(); ++i) agreeing += groups[i] == groups[i - 4] ? 1 : 0;
    EXPECT_GT(agreeing, 180) << seed;
  }
}

// With μ = 4 and f = ½ for both words, a text left out: a pair scores 2 ln(1 + 1/2) − 2 ln(1 + 2/4) = 0 alone, and the
// two together 4 ln(1 + 1/2) − 4 ln(1 + 4/4).
TEST(Family, LosesAWorkedValueByAJoin) {
  Family family(to_sparse({{1, 0}, {1, 0}, {0, 1}, {0, 1}}), 2, 1, 1);
  ASSERT_EQ(family.groups()[0], family.groups()[1]);
  EXPECT_NEAR(family.join_all().at(0).loss, 4 * std::log(2 / 1.5), 1e-6);
}

TEST(DividedStart, GivesABroadTopicAsManyPartsAsItHasSubjects) {
  Random random(4);
  Table counts;
  Table phi = zeros(140, 2);
  for (const std::uint32_t broad : {0, 1}) {
    const SparseMatrix texts = sibling_texts(150, broad == 0 ? 3 : 1, random);
    for (std::size_t i = 0; i < texts.rows(); ++i) {
      counts.emplace_back(140);
      for (std::size_t cell = texts.offsets[i]; cell < texts.offsets[i + 1]; ++cell)
        counts.back()[70 * broad + texts.columns[cell]] = 1;
    }
    for (std::size_t w = 0; w < 70; ++w) phi[70 * broad + w][broad] = 1.0 / 70;
  }
  const Level broader{subject_topics(2), share(to_matrix<float>(phi))};
  const GroupedTexts start = divided_start({0, to_counts(counts)}, broader, {uniform_theta(broader.topics)}, 4, 1, {});
  const std::vector<std::uint32_t>& groups = start.groups.columns;
  ASSERT_EQ(groups.size(), 300);
  EXPECT_EQ(std::set(groups.begin(), groups.begin() + 150).size(), 3);
  EXPECT_EQ(std::set(groups.begin() + 150, groups.end()).size(), 1);
}

}  // namespace
}  // namespace topicsmith::test
