#include <gmock/gmock.h>

#include "support/corpora.h"
#include "topicsmith/curation/likeness.h"
#include "topicsmith/measures/topic_shapes.h"
#include "topicsmith/measures/word_topics.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/phi_zeros.h"
#include "topicsmith/workspace/editing.h"

// What is read from the entries and floors of a sparse Φ, against the same Φ in full.
namespace topicsmith::test {
namespace {

void expect_same_shapes(const Level& sparse, const Level& full) {
  const std::size_t words = full.phi.rows;
  for (const float most : {0.0F, 1e-4F})
    EXPECT_EQ(count_zeros(sparse.phi, {0, words}, most), count_zeros(full.phi, {0, words}, most));
  for (const double threshold : {0.1, 0.004}) {
    const std::vector<Kernel> found = kernels_of(sparse, words, threshold);
    const std::vector<Kernel> expected = kernels_of(full, words, threshold);
    for (std::size_t t = 0; t < found.size(); ++t) {
      EXPECT_EQ(found[t].size, expected[t].size);
      EXPECT_NEAR(found[t].purity, expected[t].purity, 1e-5);
    }
  }
  const WordTopics found(sparse.phi, words, true, {}, false);
  const WordTopics expected(full.phi, words, true);
  EXPECT_THAT(found.largest, testing::Pointwise(testing::FloatNear(1e-5F), expected.largest));
  EXPECT_THAT(found.second, testing::Pointwise(testing::FloatNear(1e-5F), expected.second));
  for (std::uint32_t w = 0; w < words; ++w)
    EXPECT_NEAR(expected.vectors[w][found.labels[w]], expected.largest[w], 1e-5);
}

void expect_same_kernels(const Level& sparse, const Dictionary& dictionary) {
  const KernelFinder kernel_of(dictionary);
  for (const Draft& topic : drafts_of(sparse)) {
    const std::vector<float> phi = topic.phi.values(dictionary);
    std::vector<WeightedToken> expected;
    for (TokenId w = 0; w < phi.size() && topic.is_live_subject(); ++w) {
      if (phi[w] > ratio(1, phi.size())) expected.push_back({w, phi[w]});
    }
    EXPECT_EQ(kernel_of(topic), expected);
  }
}

using SparseMeasureTest = WorkspaceTest;

TEST_F(SparseMeasureTest, EntriesAndFloorsGiveWhatEveryCellDoes) {
  build(root_, input("a.vw", planted_corpus(400, 40)), {.topics = {150}, .passes = 3});
  ban(root_, "t1", {"s0w0", "s1w3"});  // so that one topic has zeros
  const Workspace workspace(root_);
  const Level& sparse = workspace.model().levels[0];
  ASSERT_NE(sparse.phi.sparse(), nullptr);
  const SharedMatrix phi = sparse.phi.dense();
  expect_same_shapes(sparse, {sparse.topics, phi});
  expect_same_kernels(sparse, workspace.model().dictionary);

  WordProbabilities mixture(sparse.phi);
  for (std::size_t d = 0; d < 3; ++d) {
    const std::vector<float> theta = workspace.index(0).theta(d);
    mixture.set_theta(entries_of(theta));
    for (TokenId w = 0; w < phi.rows; ++w) ASSERT_NEAR(mixture(w), dot(phi[w], theta), 1e-7);
  }
}

}  // namespace
}  // namespace topicsmith::test
