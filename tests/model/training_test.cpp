#include <numbers>
#include <set>

#include "support/corpora.h"
#include "support/reference_em.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/model/cooccurrence.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/workspace/topics.h"

namespace topicsmith::test {
namespace {

class TrainingTest : public WorkspaceTest {
 protected:
  /// The planted subject that all of a topic's top words come from, or "mixed".
  static std::string subject_of(const TopicSummary& topic) {
    std::set<std::string> subjects;
    for (const WeightedWord& word : topic.words) subjects.insert(word.word.substr(0, word.word.find('w')));
    return subjects.size() == 1 ? *subjects.begin() : "mixed";
  }

  std::multiset<std::string> subjects_found(const TrainSettings& settings) {
    std::multiset<std::string> subjects;
    for (const TopicSummary& topic : list_topics(built(corpus_, settings)).topics) {
      if (!topic.background && !topic.dead) subjects.insert(subject_of(topic));
    }
    return subjects;
  }

  LevelInfo level_info(const TrainSettings& settings) { return build(root_, corpus_, settings).model->levels.back(); }

  ImportSettings corpus_ = input("a.vw", planted_corpus(300, 5));
  const std::multiset<std::string> planted_{"s0", "s1", "s2", "s3", "s4"};
};

TEST_F(TrainingTest, EveryInformedStartFindsThePlantedTopics) {
  for (const StartKind start : {StartKind::kSpectral, StartKind::kAnchor, StartKind::kContext}) {
    EXPECT_EQ(subjects_found({.topics = {5}, .passes = 0, .start = start}), planted_) << name_of(start);
  }
}

TEST_F(TrainingTest, EveryModelKeepsThePlantedTopicsAndSettles) {
  for (const char* model : {"auto", "plsa", "lda", "artm", "tless"}) {
    const TrainSettings settings{.topics = {5}, .model = parse_choice<ModelKind>(model), .start = StartKind::kSpectral};
    EXPECT_EQ(subjects_found(settings), planted_) << model;
    EXPECT_TRUE(describe(Snapshot::read(root_)).model->levels[0].converged) << model;
  }
}

TEST_F(TrainingTest, PlsaIsTheTextbookAlgorithmForExactlyThePassesAsked) {
  corpus_ = input("a.vw", planted_corpus(20, 2));
  const Workspace start = built(corpus_, {.topics = {3}, .model = ModelKind::kPlsa, .passes = 0});
  const Dictionary& dictionary = start.model().dictionary;
  const auto rows = dictionary.rows_of(start.corpus().vocabulary);
  Table counts = zeros(20, dictionary.size());
  for (std::size_t d = 0; d < 20; ++d) {
    for (const TokenCount& cell : start.corpus().documents[d].counts()) counts[d][*rows[cell.token]] = cell.count;
  }
  Table phi = to_table(start.model().levels[0].phi.dense());
  for (int pass = 0; pass < 5; ++pass) phi = norm_columns(reference_e_step(counts, phi, 10).n_wt);
  const Workspace end = built(corpus_, {.topics = {3}, .model = ModelKind::kPlsa, .passes = 5});
  EXPECT_TRUE(close(to_table(end.model().levels[0].phi.dense()), phi, 1e-3, 1e-7));
}

TEST_F(TrainingTest, OnlineEmGetsFurtherInOnePassEvenOnASortedCorpus) {
  const std::string mixed = planted_corpus(2000, 5);
  std::vector<std::string> lines;
  for (const std::string_view line : split(mixed, "\n")) lines.emplace_back(line);
  std::ranges::stable_sort(lines, {}, [](const std::string& line) { return std::stoi(line.substr(1)) % 5; });
  corpus_ = input("sorted.vw", join(lines, "\n"));
  TrainSettings settings{.topics = {5}, .model = ModelKind::kPlsa, .passes = 2};
  const double offline = level_info(settings).perplexities[1];
  settings.online = OnlineSettings{.batch = 100};
  EXPECT_LT(level_info(settings).perplexities[1], 0.7 * offline);
}

TEST_F(TrainingTest, SparsityTargetsAreMet) {
  for (const ModelKind model : {ModelKind::kAuto, ModelKind::kPlsa}) {
    const auto aiming = [&](const char* spec) {
      return level_info({.topics = {10}, .model = model, .regularizers = {parse_regularizer(spec)}});
    };
    EXPECT_NEAR(aiming("85% SparseTheta").theta_sparsity, 0.85, 0.02);
    EXPECT_NEAR(aiming("80% SparsePhi").phi_sparsity, 0.80, 0.02);
    EXPECT_THAT(message_of<UsageError>([&] { aiming("95% SparseTheta"); }), testing::HasSubstr("at most 90%"));
  }
}

TEST_F(TrainingTest, TopicSelectionRemovesTheLightTopic) {
  std::string text = planted_corpus(300, 5);
  for (int d = 0; d < 40; ++d) {
    text += fmt::format("rare{0} s{1}w0 s{1}w1 s9w0 s9w1 s9w2 s9w3 s9w4 s9w5 s9w6 s9w7 s9w8 s9w9\n", d, d % 5);
  }
  corpus_ = input("a.vw", text);
  TrainSettings settings{.topics = {6}, .model = ModelKind::kPlsa, .passes = 10, .start = StartKind::kSpectral};
  EXPECT_EQ(subjects_found(settings).count("s9"), 1U);
  settings.regularizers = {parse_regularizer("0.5 TopicSelection")};
  EXPECT_EQ(subjects_found(settings), planted_);
}

TEST_F(TrainingTest, SeedsSteerTheirTopicsAndAreJudged) {
  for (const ModelKind model : {ModelKind::kAuto, ModelKind::kPlsa}) {
    const std::vector seeded{SeededTopic::parse("fourth: s4w0, s4w1, zebra"), SeededTopic::parse("s2w3 s2w4"),
                             SeededTopic::parse("s0w5 s1w5 s3w5")};
    const TopicList list = list_topics(built(corpus_, {.topics = {5}, .model = model, .seeded_topics = seeded}));
    EXPECT_EQ(list.topics[0].name, "fourth");
    EXPECT_EQ(subject_of(list.topics[0]), "s4");
    EXPECT_EQ(subject_of(list.topics[1]), "s2");
    EXPECT_EQ(list.topics[0].seeds->verdict, "strong");
    EXPECT_EQ(list.topics[0].seeds->words[2].npmi, std::nullopt);
    EXPECT_NE(list.topics[2].seeds->verdict, "strong");
  }
  EXPECT_THAT(message_of<UsageError>([&] { level_info({.seeded_topics = {SeededTopic::parse("zebra")}}); }),
              testing::HasSubstr("zebra"));
}

TEST_F(TrainingTest, ListedDocumentsPullTheirTopic) {
  SmoothTheta pull;
  for (int d = 3; d < 300; d += 5) pull.documents.push_back(fmt::format("d{}", d));
  RegularizerSpec spec = RegularizerSpec::of(pull, 1000, {"t2"});
  spec.absolute = true;
  EXPECT_EQ(
      subject_of(
          list_topics(built(corpus_, {.topics = {5}, .model = ModelKind::kPlsa, .regularizers = {spec}})).topics[1]),
      "s3");
  std::get<SmoothTheta>(spec.kind).documents = {"nobody"};
  EXPECT_THAT(message_of<UsageError>([&] { level_info({.regularizers = {spec}}); }), testing::HasSubstr("'nobody'"));
}

/// Three parents with three children each. A document takes words of its child, of its parent and of all.
std::string planted_tree() {
  Random random(3);
  std::string text;
  for (int d = 0; d < 900; ++d) {
    text += fmt::format("d{}", d);
    for (int i = 0; i < 40; ++i) {
      const auto source = random.below(10);
      const int child = random.below(8) == 0 ? d % 3 + 3 * static_cast<int>(random.below(3)) : d % 9;
      const std::string owner = source < 5 ? fmt::format("c{}", child) : fmt::format("p{}", d % 3);
      text += fmt::format(" {}w{}", source < 8 ? owner : "all", random.below(source < 5 ? 12 : 25));
    }
    text += '\n';
  }
  return text;
}

TEST_F(TrainingTest, RecoversAPlantedTree) {
  const TopicList list = list_topics(built(input("tree.vw", planted_tree()), {.topics = {3, 9}}));
  std::map<std::string, int> families;  // by the parent's id
  std::set<std::string> children;
  std::set<std::string> names;
  for (const TopicSummary& topic : list.topics) {
    EXPECT_TRUE(names.insert(topic.name).second) << topic.name;
    if (topic.background) continue;
    const int document = std::stoi(topic.documents.at(0).id.substr(1));
    if (topic.level == 1) {
      for (const WeightedWord& word : topic.words) EXPECT_EQ((word.word[1] - '0') % 3, document % 3) << word.word;
      families[topic.id] = document % 3;
    } else {
      EXPECT_EQ(subject_of(topic), fmt::format("c{}", document % 9));
      children.insert(subject_of(topic));
      ASSERT_EQ(topic.parents.size(), 1U);
      EXPECT_EQ(families.at(topic.parents[0]), document % 3);
    }
  }
  EXPECT_EQ(children.size(), 9U);
}

TEST_F(TrainingTest, ASubjectThatTwoParentsShareHasBoth) {
  Random random(8);
  std::string text;
  for (int d = 0; d < 400; ++d) {
    text += fmt::format("d{}", d);
    for (int i = 0; i < 30; ++i) {
      text += fmt::format(" s{}w{}", random.below(10) < (d % 4 < 2 ? 1U : 7U) ? 2 : d % 2, random.below(12));
    }
    text += '\n';
  }
  const TrainSettings settings{.topics = {2, 3}, .model = ModelKind::kPlsa, .start = StartKind::kSpectral};
  std::map<std::string, std::size_t> parents;
  for (const TopicSummary& topic : list_topics(built(input("shared.vw", text), settings)).topics) {
    if (topic.level == 2) parents[subject_of(topic)] = topic.parents.size();
  }
  EXPECT_THAT(parents, testing::ElementsAre(std::pair("s0", 1), std::pair("s1", 1), std::pair("s2", 2)));
}

TEST_F(TrainingTest, TheBackgroundDoesNotTakeOverASubject) {
  for (const std::vector<int>& sizes : {std::vector{180, 60, 30, 15, 15}, std::vector{75, 75, 75, 75}}) {
    Random random(2);
    std::string text;
    for (std::size_t subject = 0; subject < sizes.size(); ++subject) {
      for (int i = 0; i < 30 * sizes[subject]; ++i) {
        if (i % 30 == 0) text += fmt::format("\nd{}_{}", subject, i);
        text += fmt::format(" s{}w{}", subject, random.below(20));
      }
    }
    const TopicList list = list_topics(built(input("apart.vw", text), {.topics = {static_cast<int>(sizes.size())}}));
    for (const TopicSummary& topic : std::span(list.topics).first(sizes.size())) {
      EXPECT_GT(topic.share, 0.5 * sizes.at(subject_of(topic)[1] - '0') / 300) << subject_of(topic);
    }
  }
}

TEST_F(TrainingTest, ARegulariserOfOneLevelLeavesTheOthersAlone) {
  const auto top = [&](const std::vector<RegularizerSpec>& specs) {
    return to_table(built(corpus_, {.topics = {2, 5}, .regularizers = specs}).model().levels[0].phi.dense());
  };
  EXPECT_EQ(top({parse_regularizer("0.1 SparsePhi level=2"), parse_regularizer("0.1 SmoothTheta #background level=2")}),
            top({}));
}

TEST_F(TrainingTest, ALiveTopicSumsToOneInEveryModality) {
  std::string text;
  const std::string plain = planted_corpus(300, 5);
  for (const std::string_view line : split(plain, "\n")) text += fmt::format("{} |tag g{}\n", line, line.size() % 3);
  const Workspace workspace =
      built(input("a.vw", text), {.topics = {5}, .regularizers = {parse_regularizer("1e9 SparsePhi @tag absolute")}});
  for (const TopicSummary& topic : list_topics(workspace).topics) {
    double total = 0;
    for (const WeightedWord& tag : topic.modalities.at("tag")) total += tag.weight;
    EXPECT_NEAR(total, 1, 1e-6);
  }
}

TEST_F(TrainingTest, TheScaleOfTransactionWeightsDoesNotMatter) {
  std::string text;
  for (int d = 0; d < 80; ++d) {
    text += fmt::format("d{} ||buy a{} |shop s{} || a{} |shop s{} ||\n", d, d % 4, d % 4, 4 + d % 4, d % 3);
  }
  corpus_ = input("a.vw", text);
  const auto perplexity = [&](double weight) {
    return level_info({.topics = {4}, .passes = 5, .transaction_weights = {{"buy", weight}}}).perplexities.back();
  };
  EXPECT_NEAR(perplexity(0.001), perplexity(1), 0.05);
}

TEST_F(TrainingTest, TheDefaultsHoldAtAnyScaleOfWeights) {
  const std::string plain = planted_corpus(300, 5);
  for (const char* weight : {"1e-6", "1e9"}) {
    std::string text;
    for (const std::string_view line : split(plain, "\n")) {
      text += fmt::format("{} |m:{}{}\n", line.substr(0, line.find(' ')), weight, line.substr(line.find(' ')));
    }
    corpus_ = input("scaled.vw", text);
    EXPECT_EQ(subjects_found({.topics = {5}}), planted_) << weight;
  }
}

TEST_F(TrainingTest, DegenerateCorporaGiveProperDistributions) {
  for (const char* text : {"d1 a", "d1 a b\nd2 a b\nd3 a b\nd4", "d1 a\nd2 b\nd3 c |tag x"}) {
    for (const char* start : {"spectral", "random", "anchor", "cdc"}) {
      const Workspace workspace =
          built(input("tiny.vw", text), {.topics = {1, 2, 7}, .start = parse_choice<StartKind>(start)});
      for (std::size_t level = 0; level < 3; ++level) {
        const auto theta = workspace.index(level).theta(0);
        EXPECT_NEAR(std::accumulate(theta.begin(), theta.end(), 0.0), 1, 1e-5) << text << start;
      }
      for (const TopicSummary& topic : list_topics(workspace).topics) EXPECT_EQ(topic.dead, topic.words.empty());
    }
  }
}

TEST_F(TrainingTest, TheCooccurrenceTableHoldsDocumentNpmi) {
  const Workspace workspace = built(input("a.vw", "1 a b\n2 a b\n3 a b c\n4 a\n5 c\n6 c\n7 d\n8 d"), {.topics = {2}});
  const StoredCorpus& corpus = workspace.corpus();
  const Collection collection(corpus.documents, corpus.vocabulary, workspace.model().dictionary, {});
  const SparseMatrix table = cooccurrence_table(Sample(collection, {}), {});
  const auto value = static_cast<float>(std::numbers::ln2 / std::log(8. / 3));
  EXPECT_THAT(table.columns, testing::ElementsAre(1, 0));
  EXPECT_THAT(table.values, testing::Each(testing::FloatEq(value)));
}

TEST(Recipe, LevelsFollowTheCorpusSize) {
  EXPECT_THAT(default_levels(4), testing::ElementsAre(2));
  EXPECT_THAT(default_levels(2000), testing::ElementsAre(20));
  EXPECT_THAT(default_levels(19'000), testing::ElementsAre(20, 100));
  EXPECT_THAT(default_levels(5'000'000), testing::ElementsAre(8, 40, 200, 1000));
}

}  // namespace
}  // namespace topicsmith::test
