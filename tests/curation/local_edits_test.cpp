#include <gmock/gmock.h>

#include <numeric>

#include "support/corpora.h"
#include "topicsmith/curation/edits.h"
#include "topicsmith/curation/regrouping.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/history.h"
#include "topicsmith/workspace/prune.h"
#include "topicsmith/workspace/removal.h"
#include "topicsmith/workspace/steps/edit_change.h"

// Edits that patch the index, against fitting and counting every document.
namespace topicsmith::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

class LocalEditTest : public WorkspaceTest {
 protected:
  EditReport edit(FunctionRef<void(EditChange&)> apply) {
    const Context context;
    EditChange change(root_, EditReach::kLocal, context);
    apply(change);
    return change.commit("edit");
  }
  std::string merge_locally(const std::vector<std::string>& ids) {
    return edit([&](EditChange& change) { merge_topics(change.editor(), ids, ""); }).found.at(0).id;
  }
  EditReport split_locally(const std::string& id) {
    return edit([&](EditChange& change) { split_topic(change.editor(), id, 2, change.corpus.vocabulary); });
  }
  EditReport ban_locally(const std::string& id, const std::string& word) {
    return edit([&](EditChange& change) { ban_words(change.editor(), id, {&word, 1}, {}); });
  }
  void append(int first, int count) {
    std::string text;
    for (int d = first; d < first + count; ++d)
      text += fmt::format("n{0} s{1}w0 s{1}w1 s{1}w2 s{1}w{2}\n", d, d % 12, d % 20);
    import_documents(root_, {.input = {.paths = {folder_.write("more.vw", text)}}, .append = true});
  }

  /// Of a document, at some level.
  [[nodiscard]] std::string topic_of(std::size_t document, std::size_t level) const {
    return Workspace(root_).indexed().main_topic(document, level)->id;
  }
  [[nodiscard]] std::size_t patches() const {
    return Snapshot::read(root_).description(kTopicIndexPart).patches.size();
  }

  static void expect_fitted(const Workspace& workspace, std::size_t number) {
    const Level& level = workspace.model().levels[number];
    const StoredCorpus& corpus = workspace.corpus();
    Collection(corpus.documents, corpus.vocabulary, workspace.model().dictionary, {})
        .for_each_block({}, [&](const Block& block) {
          const Mixtures fitted = fit_theta(block, level.phi, inference_rules(workspace.model(), level), {});
          double distance = 0;
          for (std::size_t d = 0; d < block.size(); ++d) {
            const std::vector<float> theta = workspace.index(number).theta(d);
            ASSERT_NEAR(std::accumulate(theta.begin(), theta.end(), 0.0), 1, 1e-4);
            for (std::size_t t = 0; t < theta.size(); ++t) distance += std::abs(theta[t] - fitted.theta[d][t]);
          }
          EXPECT_LT(ratio(distance, block.size()), 0.02);
        });
  }

  static void expect_inverted(const TopicIndex& index) {
    std::vector<std::vector<float>> listed(index.size(), std::vector<float>(index.subjects()));
    for (std::size_t t = 0; t < index.subjects(); ++t) {
      EXPECT_TRUE(std::ranges::is_sorted(index.postings(t), {}, &Posting::document));
      for (const auto [document, share] : index.postings(t)) listed.at(document)[t] += share;
    }
    std::vector<float> shares;
    for (std::size_t d = 0; d < index.size(); ++d) {
      index.subject_shares(d, shares);
      ASSERT_THAT(listed[d], Pointwise(testing::FloatNear(0.03F), shares));
      ASSERT_NEAR(index.norms()[d], norm_of(entries_of(shares)), 0.03);
    }
  }

  static void expect_counted(const Assignment& assignment, std::size_t documents, std::size_t level) {
    std::vector<std::size_t> sizes(assignment.tree().subjects(level));
    std::vector<double> shares(sizes.size());
    for (std::size_t d = 0; d < documents; ++d) {
      if (const auto topic = assignment.main_topic(d, level)) ++sizes[*topic];
      std::ranges::transform(shares, assignment.weights(d, level), shares.begin(), std::plus());
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= total;
    EXPECT_EQ(assignment.sizes(level), sizes);
    EXPECT_THAT(assignment.shares(level), Pointwise(DoubleNear(2e-3), shares));
    for (std::size_t t = 0; t < sizes.size(); ++t) {
      EXPECT_EQ(assignment.typical(level, t).empty(), sizes[t] == 0);
      for (const std::size_t document : assignment.typical(level, t))
        EXPECT_EQ(assignment.main_topic(document, level), t);
    }
  }

  void expect_sound() const {
    const Workspace workspace(root_);
    for (std::size_t level = 0; level < workspace.model().levels.size(); ++level) {
      SCOPED_TRACE(level);
      expect_fitted(workspace, level);
      expect_inverted(workspace.index(level));
      expect_counted(workspace.assignment(), workspace.corpus().documents.size(), level);
    }
  }

  void build_two_levels() { build(root_, input("a.vw", planted_corpus(360, 12)), {.topics = {4, 12}}); }
};

TEST_F(LocalEditTest, ASplitUndoesAMergeOfTwoSubjects) {
  build_two_levels();
  const std::string merged = merge_locally({topic_of(0, 1), topic_of(1, 1)});
  EXPECT_EQ(topic_of(12, 1), merged);
  EXPECT_EQ(topic_of(13, 1), merged);
  expect_sound();

  const EditReport report = split_locally(merged);
  EXPECT_EQ(report.kept.size(), 10);
  ASSERT_EQ(report.found.size(), 2);
  const Workspace workspace(root_);
  const Assignment& assignment = workspace.assignment();
  EXPECT_NE(assignment.main_topic(0, 1), assignment.main_topic(1, 1));
  for (std::size_t d = 12; d < 360; ++d) EXPECT_EQ(assignment.main_topic(d, 1), assignment.main_topic(d % 12, 1));
  expect_sound();
  EXPECT_EQ(patches(), 2);
}

TEST_F(LocalEditTest, TheChildrenOfBroadTopicsFollowThem) {
  build_two_levels();
  const Workspace before(root_);
  const std::vector<std::size_t> sizes = before.assignment().sizes(0);
  const std::vector<Topic>& broad = before.model().levels[0].topics;
  const std::string merged = merge_locally({broad[0].id, broad[2].id});
  EXPECT_THAT(Workspace(root_).assignment().sizes(0), testing::ElementsAre(sizes[0] + sizes[2], sizes[1], sizes[3]));
  expect_sound();

  split_locally(merged);
  const std::vector<std::size_t> after = Workspace(root_).assignment().sizes(0);
  EXPECT_THAT(after, testing::ElementsAre(testing::Gt(0), testing::Gt(0), sizes[1], sizes[3]));
  EXPECT_EQ(after[0] + after[1], sizes[0] + sizes[2]);
  expect_sound();
}

TEST_F(LocalEditTest, PatchesOutlastAppendsRemovalsAndPruning) {
  build_two_levels();
  append(0, 20);
  merge_locally({topic_of(2, 1), topic_of(7, 1)});
  append(20, 12);  // its piece is merged with the last, whose patched rows are then void
  expect_sound();
  remove(root_, {.ids = {"d2", "d5", "n7"}});
  split_locally(topic_of(0, 1));
  append(40, 2);
  EXPECT_EQ(ban_locally(topic_of(1, 1), "s1w0").changed.size(), 1);
  prune(root_, {.keep = 2});
  expect_sound();
  EXPECT_EQ(patches(), 3);
  undo(root_);
  EXPECT_EQ(patches(), 2);
  expect_sound();
  EXPECT_TRUE(verify(root_).ok);

  remove(root_, {.ids = {"d0"}, .erase = true});
  EXPECT_EQ(patches(), 0);
  expect_sound();
}

TEST_F(LocalEditTest, ASparseLevelStaysSparseAndOnlyTheTopicsDocumentsAreWritten) {
  build(root_, input("a.vw", planted_corpus(400, 40)), {.topics = {150}, .passes = 3});
  const std::string merged = merge_locally({topic_of(0, 0), topic_of(1, 0)});
  const Column<float> lengths(Snapshot::read(root_).checked_folder(kTopicIndexPart) / "lengths-1");
  EXPECT_THAT(lengths.size(), testing::AllOf(testing::Ge(2), testing::Lt(100)));
  split_locally(merged);
  const Workspace workspace(root_);
  EXPECT_NE(workspace.model().levels[0].phi.sparse(), nullptr);
  expect_inverted(workspace.index(0));
  expect_counted(workspace.assignment(), 400, 0);

  const Query query = workspace.indexed().query_of(0);
  const std::vector<ScoredDocument> hits =
      search_topics(workspace.indexed().at_levels(query, {0, 1}), Similarity::kCosine, 5, DocumentSet(400, true), {});
  std::vector<double> scores;
  std::vector<float> shares;
  for (std::size_t d = 0; d < 400; ++d) {
    workspace.index(0).subject_shares(d, shares);
    scores.push_back(similarity(Similarity::kCosine, query.topics[0], shares));
  }
  std::ranges::sort(scores, std::greater());
  ASSERT_GE(hits.size(), 2);
  for (std::size_t i = 0; i < hits.size(); ++i) EXPECT_NEAR(hits[i].score, scores[i], 1e-9);
}

TEST_F(LocalEditTest, ARegroupingCanLeaveWholeTopicsTheirWords) {
  build_two_levels();
  const Context context;
  EditChange change(root_, EditReach::kLevel, context);
  Editor& editor = change.editor();
  editor.open_level(1);
  std::vector<Fate> fates(12, Fate::kWhole);
  fates[3] = Fate::kCut;
  const Regrouper regrouper(editor.level_trainer(), 12);
  const PhiColumns counted = regrouper.regroup(editor.level(), fates, 1);
  const PhiColumns kept = regrouper.regroup(editor.level(), fates, 1, true);
  for (std::size_t t = 0; t < 12; ++t) {
    EXPECT_FALSE(counted[t] == editor.before[t].phi);
    EXPECT_TRUE(kept[t] == (t == 3 ? counted[t] : editor.before[t].phi));
  }
}

}  // namespace
}  // namespace topicsmith::test
