#include "topicsmith/search/vector_search.h"

#include <numbers>

#include "support/corpora.h"
#include "support/every_target.h"
#include "topicsmith/corpus/segment_vectors.h"
#include "topicsmith/kernels/vector_scan.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"

namespace topicsmith::test {
namespace {

using VectorScan = EveryTarget;

TEST_P(VectorScan, TheProductWithBytesEqualsAPlainSum) {
  Random random(1);
  for (const std::size_t size : {0, 1, 31, 32, 100, 384}) {
    std::vector<float> a;
    std::vector<std::int8_t> b;
    double expected = 0;
    while (a.size() < size)
      expected += a.emplace_back(random.uniform()) * static_cast<float>(b.emplace_back(random.below(255) - 127));
    EXPECT_NEAR(kernels::byte_dot(a, b), expected, 1e-2) << size;
  }
}

TEST_P(VectorScan, TableSumsEqualPlainOnes) {
  constexpr std::size_t kBytes = 200;
  Random random(2);
  std::vector<std::uint8_t> codes(kBytes * 64);
  std::vector<std::uint8_t> tables(kBytes * 32);
  for (std::uint8_t& code : codes) code = random.below(256);
  for (std::uint8_t& entry : tables) entry = 127 - random.below(60);
  std::array<std::uint16_t, 64> sums{};
  kernels::sum_table_entries(codes, tables, sums);
  for (std::size_t column = 0; column < 64; ++column) {
    int expected = 0;
    for (std::size_t b = 0; b < kBytes; ++b)
      expected += tables[32 * b + codes[64 * b + column] % 16] + tables[32 * b + 16 + codes[64 * b + column] / 16];
    EXPECT_EQ(sums[column], expected) << column;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, VectorScan, testing::ValuesIn(kernels::simd_targets()));

TEST(VectorSigns, TheRotationKeepsProductsAndIsTheSameForEveryColumn) {
  const Matrix<float> pair = random_matrix(2, 128, 1);
  std::vector<float> both;
  for (std::size_t i = 0; i < 128; ++i) both.insert(both.end(), {pair[0][i], pair[1][i]});
  std::vector<float> first(pair[0].begin(), pair[0].end());
  rotate_columns(both, 2);
  rotate_columns(first, 1);
  double product = 0;
  for (std::size_t i = 0; i < 128; ++i) {
    EXPECT_FLOAT_EQ(both[2 * i], first[i]);
    product += both[2 * i] * both[2 * i + 1];
  }
  EXPECT_NEAR(product, dot(pair[0], pair[1]), 1e-4);
}

TEST(VectorSigns, TheRotationOfStoredSignsStaysAsItIs) {
  std::vector<float> vector(128);
  vector[3] = 1;
  rotate_columns(vector, 1);
  for (float& value : vector) value = std::rint(value * 64);
  EXPECT_THAT(std::span(vector).first(8), testing::ElementsAre(-4, -4, 2, 6, 4, -12, 2, -2));
}

TEST(Closeness, MatchesAWorkedValue) {
  TextVectors text;
  text.add(0, 30, std::vector<float>{0, 1});
  text.add(30, 10, std::vector<float>{1, 1});
  const std::vector<float> query{1, 0};
  EXPECT_NEAR(closeness(query, text.view()), 1 / std::numbers::sqrt2, 1e-6);
  // 0.58 + 0.3 · 0.42 < 0.707 < 0.59 + 0.3 · 0.41
  EXPECT_TRUE(is_close(query, text.view(), std::vector<float>{0.58, 0}));
  EXPECT_FALSE(is_close(query, text.view(), std::vector<float>{0.59, 0}));
}

/// Vectors are a common mean, one of a few centres and noise, each of such a size. Only `filled` of the entries vary.
struct Cloud {
  std::size_t dimensions;
  float mean = 0;
  float centres = 0;
  float noise = 1;
  double filled = 1;
  std::size_t most_passages = 1;

  [[nodiscard]] std::vector<float> draw(Random& random) const {
    Random common(1);
    Random centre(2 + random.below(3));
    std::vector<float> vector(dimensions);
    for (float& value : vector) {
      value = static_cast<float>(mean * (common.uniform() - 0.5) + centres * (centre.uniform() - 0.5));
      if (random.uniform() < filled) value += static_cast<float>(noise * (random.uniform() - 0.5));
    }
    scale_to_unit_length(vector);
    return vector;
  }
};

class VectorSearchTest : public WorkspaceTest {
 protected:
  /// Two segments of `size` documents, of which some have no vector.
  Corpus corpus_of(const Cloud& cloud, int size) {
    std::vector<CorpusSegment> segments(2, imported(input("a.vw", planted_corpus(size, 2, 1))).documents.segments()[0]);
    for (CorpusSegment& segment : segments) {
      const std::filesystem::path folder = folder_ / std::to_string(random_.next());
      std::filesystem::create_directory(folder);
      SegmentVectorsWriter writer(folder, cloud.dimensions);
      for (int d = 0; d < size; ++d) {
        TextVectors text;
        for (auto left = d % 50 == 0 ? 0 : 1 + random_.below(cloud.most_passages); left > 0; --left)
          text.add(0, 10, cloud.draw(random_));
        writer.add(text.view());
      }
      writer.finish();
      segment.attach(std::make_shared<SegmentVectors>(folder, cloud.dimensions));
    }
    return Corpus(std::move(segments));
  }

  /// The share of a full scan's best that are found, with their scores and in their order.
  double recall(const Corpus& corpus, const Cloud& cloud, const DocumentSet& open, std::size_t count) {
    std::size_t found = 0;
    std::size_t wanted = 0;
    for (int round = 0; round < 10; ++round) {
      const std::vector<float> query = cloud.draw(random_);
      std::vector<ScoredDocument> best;
      open.for_each({0, corpus.size()}, [&](std::size_t d) {
        if (!corpus[d].vectors().empty()) best.push_back({d, closeness(query, corpus[d].vectors())});
      });
      keep_best(best, count);
      const std::vector<ScoredDocument> hits =
          search_vectors(corpus, query, count, std::min<std::size_t>(count, 10), open, {});
      EXPECT_EQ(hits.size(), best.size());
      auto next = best.begin();
      for (const ScoredDocument& hit : hits) {
        EXPECT_TRUE(open.contains(hit.document));
        const auto same = std::ranges::find(next, best.end(), hit.document, &ScoredDocument::document);
        if (same == best.end()) continue;
        EXPECT_EQ(hit.score, same->score);
        next = same + 1;
        ++found;
      }
      wanted += best.size();
    }
    return ratio(found, wanted);
  }

  Random random_{5};
};

TEST_F(VectorSearchTest, FindsWhatAScanFindsWhateverTheVectorsAreLike) {
  for (const Cloud& cloud : {Cloud{128}, Cloud{3}, Cloud{130, /*mean=*/3}, Cloud{100, 0, /*centres=*/4},
                             Cloud{120, 0, 0, 1, /*filled=*/0.04}, Cloud{40, 1, 1, 1, 1, /*most_passages=*/4}}) {
    const Corpus corpus = corpus_of(cloud, 2500);
    EXPECT_GE(recall(corpus, cloud, DocumentSet(corpus.size(), true), 10), 0.98) << cloud.dimensions;
    EXPECT_GE(recall(corpus, cloud, DocumentSet(corpus.size(), true), 200), 0.95) << cloud.dimensions;
  }
}

TEST_F(VectorSearchTest, KeepsToTheOpenDocumentsHoweverFew) {
  const Cloud cloud{32, 1, 1, 1, 1, 3};
  const Corpus corpus = corpus_of(cloud, 3000);
  for (const std::size_t step : {3, 71, 999}) {
    DocumentSet open(corpus.size(), false);
    for (std::size_t d = 0; d < corpus.size(); d += step) open.add(d);
    EXPECT_GE(recall(corpus, cloud, open, 10), 0.98) << step;
    EXPECT_EQ(recall(corpus, cloud, open, 5000), 1) << step;
  }
}

TEST_F(VectorSearchTest, TakesEqualVectorsVeryWideOnesAndNone) {
  for (const Cloud& cloud : {Cloud{8, 1, 0, /*noise=*/0}, Cloud{1}, Cloud{5000}}) {
    const Corpus corpus = corpus_of(cloud, 100);
    EXPECT_EQ(recall(corpus, cloud, DocumentSet(corpus.size(), true), 3), 1) << cloud.dimensions;
  }
  const Corpus bare = corpus_of({8}, 1);
  EXPECT_THAT(search_vectors(bare, Cloud{8}.draw(random_), 5, 5, DocumentSet(2, true), {}), testing::IsEmpty());
}

}  // namespace
}  // namespace topicsmith::test
