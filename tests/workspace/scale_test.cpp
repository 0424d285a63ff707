#include <gmock/gmock.h>

#include "support/corpora.h"
#include "support/reference_em.h"
#include "topicsmith/store/change.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/topics.h"

namespace topicsmith::test {
namespace {

class ScaleTest : public WorkspaceTest {
 protected:
  /// Of the files of the current model and its index.
  [[nodiscard]] std::vector<std::uint64_t> checksums() const {
    const Snapshot snapshot = Snapshot::read(root_);
    std::vector<std::uint64_t> sums;
    for (const Part* part : {snapshot.find(kModelPart), snapshot.find(kTopicIndexPart)}) {
      for (const StoredFile& file : part->files) sums.push_back(file.checksum);
    }
    return sums;
  }

  void build_until_half_of(std::string_view stage, const TrainSettings& settings) {
    const Context context{[&](const Progress& progress) {
      if (progress.stage == stage && progress.fraction >= 0.5) throw Cancelled();
    }};
    std::filesystem::remove_all(root_);
    EXPECT_THROW(build(root_, corpus_, settings, context), Cancelled);
  }

  ImportSettings corpus_ = input("a.vw", planted_corpus(320, 40));
};

TEST_F(ScaleTest, ManyTopicsAreStoredSparseAndAreTheSameWithAnyThreads) {
  const TrainSettings settings{.topics = {4, 150}, .passes = 3};
  with_threads(1, [&] { build(root_, corpus_, settings); });
  const std::vector<std::uint64_t> alone = checksums();
  with_threads(5, [&] { build(root_, corpus_, settings); });
  EXPECT_EQ(checksums(), alone);

  const Workspace workspace(root_);
  EXPECT_EQ(workspace.model().levels[0].phi.sparse(), nullptr);
  const Level& finest = workspace.model().levels[1];
  ASSERT_NE(finest.phi.sparse(), nullptr);
  const Table phi = to_table(finest.phi.dense());
  EXPECT_TRUE(close(phi, norm_columns(phi), 1e-4));
  std::set<std::string> found;
  for (const TopicSummary& topic : list_topics(workspace).topics) {
    if (topic.level == 1 || topic.background || topic.dead) continue;
    EXPECT_FALSE(topic.parents.empty());
    found.insert(topic.words.at(0).word.substr(0, topic.words[0].word.find('w')));
  }
  EXPECT_EQ(found.size(), 40);
}

TEST_F(ScaleTest, ManyTopicsHardlyDependOnHowTheCorpusIsCutIntoBlocks) {
  const StoredCorpus corpus = imported(corpus_);
  const TrainSettings settings{.topics = {150}, .passes = 3};
  const Dictionary dictionary = WeighedCorpus::choose(corpus, settings, {}).dictionary;
  const auto background_mass = [&](std::size_t documents) {
    const Context context;
    const Collection collection(corpus.documents, corpus.vocabulary, dictionary, context, {.documents = documents});
    return Trainer(collection, {}, {}, context).train(settings).back().level.topics.back().mass;
  };
  EXPECT_NEAR(background_mass(4) / background_mass(320), 1, 0.01);
}

TEST_F(ScaleTest, WhatNeedsAllOfPhiKeepsItInFull) {
  for (TrainSettings settings :
       std::vector<TrainSettings>{{.dense = true},
                                  {.background = 2},
                                  {.model = ModelKind::kPlsa},
                                  {.regularizers = {parse_regularizer("0.01 ImproveCoherence")}},
                                  {.regularizers = {parse_regularizer("90% SparsePhi")}}}) {
    settings.topics = {150};
    settings.passes = 1;
    EXPECT_EQ(built(corpus_, settings).model().levels[0].phi.sparse(), nullptr);
  }
}

TEST_F(ScaleTest, RegularisersActOnASparseLevel) {
  const auto trained = [&](const std::vector<RegularizerSpec>& specs) {
    const Level level = built(corpus_, {.topics = {150}, .passes = 4, .regularizers = specs}).model().levels[0];
    EXPECT_NE(level.phi.sparse(), nullptr);
    Table phi = to_table(level.phi.dense());
    EXPECT_TRUE(close(phi, norm_columns(phi), 1e-4));
    for (std::vector<double>& row : phi) row.pop_back();  // the background
    return std::pair(phi, std::ranges::count(level.topics, true, &Topic::dead));
  };
  const auto overlap = [](const Table& phi) {  // Σ_w Σ_{t≠s} φ_wt φ_ws
    double sum = 0;
    for (const auto& row : phi)
      sum += std::pow(std::reduce(row.begin(), row.end()), 2) -
             std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
    return sum;
  };
  const auto [plain, dead] = trained({});
  EXPECT_LT(overlap(trained({parse_regularizer("0.3 Decorrelation")}).first), 0.9 * overlap(plain));
  EXPECT_GT(trained({parse_regularizer("0.8 TopicSelection")}).second, dead + 10);
  EXPECT_GT(std::ranges::count(column(trained({parse_regularizer("0.1 SparsePhi")}).first, 0), 0.0), plain.size() / 2);
}

TEST_F(ScaleTest, SeedWordsLeadTheirTopicOnASparseLevel) {
  const Workspace workspace =
      built(corpus_, {.topics = {150}, .passes = 4, .seeded_topics = {SeededTopic::parse("s7w1, s7w2")}});
  const Model& model = workspace.model();
  ASSERT_NE(model.levels[0].phi.sparse(), nullptr);
  std::vector<std::string> words;
  const auto tops = top_tokens(model.levels[0].phi, model.dictionary.rows(0), 5);
  for (const WeightedToken& word : tops[0]) words.emplace_back(model.dictionary.tokens()[word.row].form);
  EXPECT_THAT(words, testing::Each(testing::StartsWith("s7w")));
  EXPECT_THAT(words, testing::IsSupersetOf({"s7w1", "s7w2"}));
}

TEST_F(ScaleTest, AStoppedRunGoesOnToTheSameBytes) {
  for (TrainSettings settings : std::vector<TrainSettings>{
           {.topics = {3, 150}},
           {.topics = {3, 6}, .online = OnlineSettings{.batch = 100}},
           {.topics = {3, 6},
            .regularizers = {parse_regularizer("50% SparseTheta"), parse_regularizer("50% SparsePhi")}}}) {
    settings.passes = 4;
    build(root_, corpus_, settings);
    const std::vector<std::uint64_t> undisturbed = checksums();
    settings.checkpoint_every = 0;
    build_until_half_of("Training level 2 of 2", settings);
    EXPECT_THAT(build(root_, corpus_, settings).notes, testing::Contains("went on from a checkpoint, after pass 6"));
    EXPECT_EQ(checksums(), undisturbed);
    EXPECT_FALSE(std::filesystem::exists(checkpoint_folder(root_)));
  }
}

TEST_F(ScaleTest, TrainingAnEarlierLevelAgainKeepsTheLaterOnesCheckpoint) {
  const TrainSettings settings{.topics = {3, 6}, .passes = 4, .checkpoint_every = 0};
  build_until_half_of("Training level 2 of 2", settings);
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(checkpoint_folder(root_)), {});
  std::filesystem::remove(*files.begin());
  EXPECT_THAT(build(root_, corpus_, settings).notes, testing::Contains("went on from a checkpoint, after pass 2"));
}

TEST_F(ScaleTest, ACheckpointThatIsDamagedOrOfOtherWorkIsNotUsed) {
  const TrainSettings settings{.topics = {5}, .passes = 4, .checkpoint_every = 0};
  build(root_, corpus_, settings);
  const std::vector<std::uint64_t> undisturbed = checksums();
  build_until_half_of("Training", settings);
  const std::filesystem::path file = std::filesystem::directory_iterator(checkpoint_folder(root_))->path();
  std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(900).write("damage", 6);
  EXPECT_THAT(build(root_, corpus_, settings).notes, testing::IsEmpty());
  EXPECT_EQ(checksums(), undisturbed);

  build_until_half_of("Training", settings);
  EXPECT_THAT(build(root_, corpus_, {.topics = {5}, .passes = 4, .seed = 2}).notes, testing::IsEmpty());
  build_until_half_of("Training", settings);
  EXPECT_THAT(build(root_, input("b.vw", planted_corpus(320, 40) + "more s1w1\n"), settings).notes, testing::IsEmpty());
}

TEST_F(ScaleTest, TooSmallABudgetIsRefusedWithAnEstimateThatIsEnough) {
  import_documents(root_, corpus_);
  const std::string refusal = message_of<Error>([&] { train(root_, {.topics = {5}, .memory = 1'000'000}); });
  ASSERT_THAT(refusal, testing::MatchesRegex(
                           "training 5 topics over [0-9]+ terms needs about [0-9]+ MB, and ‹memory› is 1 MB.*"));
  EXPECT_EQ(Snapshot::read(root_).revision.id, 1);

  train(root_, {.topics = {5}});
  const std::vector<std::uint64_t> roomy = checksums();
  train(root_, {.topics = {5}, .memory = (std::stoull(refusal.substr(refusal.find("about") + 6)) + 1) * 1'000'000});
  EXPECT_EQ(checksums(), roomy);
}

}  // namespace
}  // namespace topicsmith::test
