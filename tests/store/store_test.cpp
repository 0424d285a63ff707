#include <sqlite3.h>

#include <cstring>
#include <set>

#include "support/corpora.h"
#include "topicsmith/base/column.h"
#include "topicsmith/store/change.h"
#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/infer.h"
#include "topicsmith/workspace/prune.h"
#include "topicsmith/workspace/topics.h"

namespace topicsmith::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class StoreTest : public WorkspaceTest {
 protected:
  /// Every file and folder, with its bytes.
  [[nodiscard]] std::map<fs::path, std::string> contents() const {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(root_)) {
      files[entry.path()] = entry.is_directory() ? "" : read_file(entry.path());
    }
    return files;
  }

  void run_sql(const char* sql) const {
    sqlite3* database = nullptr;
    sqlite3_open(Catalogue::path_in(root_).c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
  }

  ImportSettings corpus_ = input("a.vw", planted_corpus(60, 3));
  TrainSettings training_{.topics = {3}, .passes = 4};
};

TEST_F(StoreTest, EachTrainingIsAVersionWithItsParentAndSettings) {
  build(root_, corpus_, training_);
  const Workspace before(root_);
  train(root_, {.topics = {5}, .regularizers = {parse_regularizer("0.1 SparseTheta #t2")}, .seed = 9});
  const ModelInfo model = describe(Snapshot::read(root_)).model.value();
  EXPECT_EQ(model.version, 2);
  EXPECT_EQ(model.parent, 1);
  EXPECT_EQ(model.settings.seed, 9U);
  EXPECT_EQ(model.settings.regularizers.at(0).tau, -0.1);
  EXPECT_EQ(std::ranges::count(list_topics(before).topics, false, &TopicSummary::background), 3);
}

TEST_F(StoreTest, AStoredDocumentAndTheSameTextGetTheSameTopics) {
  std::string prose;
  std::string purchases;
  for (int d = 0; d < 60; ++d) {
    prose += fmt::format(
        R"({{"title": "Red{0}", "text": "Green{0} blue{0} blue{0}, black{1} white{1} grey{1}", "tag": {0}}})"
        "\n",
        d % 3, d % 4);
    purchases += fmt::format("d{0} w{1} ||buy a{1}:2 |shop s{2} || b{2} |shop s{1} ||\n", d, d % 3, d % 4);
  }
  ImportSettings tagged = input("a.jsonl", prose);
  tagged.modalities = {{"tag"}};
  training_.regularizers = {parse_regularizer("0.2 SparseTheta ramp=9")};
  for (const ImportSettings& corpus : {corpus_, tagged, input("b.vw", purchases)}) {
    const Workspace workspace = built(corpus, training_);
    std::size_t row = 0;
    infer(workspace, {corpus.input}, [&](const InferredDocument& document) {
      EXPECT_EQ(document.id, workspace.corpus().documents[row].id());
      EXPECT_THAT(document.theta, testing::ElementsAreArray(workspace.index(0).theta(row++)));
    });
    EXPECT_EQ(row, 60U);
  }
}

TEST_F(StoreTest, CancellingAtAnyMomentChangesNothing) {
  build(root_, corpus_, training_);
  const auto before = contents();
  std::set<std::string> stages;
  for (int moment = 0;; ++moment) {
    std::atomic<bool> cancelled = false;
    int reports = 0;
    const Context context{[&](const Progress& progress) {
                            stages.emplace(progress.stage);
                            if (reports++ == moment) cancelled = true;
                          },
                          &cancelled};
    if (message_of<Cancelled>([&] { build(root_, corpus_, training_, context); }) == "no error") break;
    ASSERT_EQ(contents(), before) << moment;
  }
  EXPECT_THAT(stages, testing::IsSupersetOf({"Reading", "Training", "Indexing"}));
}

TEST_F(StoreTest, AFailedFirstBuildLeavesNoFolder) {
  EXPECT_THROW(build(root_ / "a" / "b", input("bad.vw", "d1 a\nd2 a:b"), training_), InputError);
  EXPECT_FALSE(fs::exists(root_));
}

TEST_F(StoreTest, NothingIsOverwrittenUnasked) {
  EXPECT_THAT(message_of<Error>([&] { build(folder_.path(), corpus_, training_); }), HasSubstr("is not a workspace"));
  build(root_, corpus_, training_);
  corpus_.replace = false;
  EXPECT_THAT(message_of<Error>([&] { import_documents(root_, corpus_); }), HasSubstr("‹force=true›"));
}

TEST_F(StoreTest, TidyingUpLeavesTheUsersFoldersAlone) {
  build(root_, corpus_, training_);
  for (const char* name : {"2024", "20240101-notes", "000099-model"}) fs::create_directory(root_ / "parts" / name);
  train(root_, training_);
  EXPECT_TRUE(fs::exists(root_ / "parts" / "2024") && fs::exists(root_ / "parts" / "20240101-notes"));
  EXPECT_FALSE(fs::exists(root_ / "parts" / "000099-model"));
}

TEST_F(StoreTest, OneWriterAtATimeWhileReadersGoOn) {
  build(root_, corpus_, training_);
  const Change writer(root_, false);
  EXPECT_THAT(message_of<Error>([&] { train(root_, training_); }), HasSubstr("another command"));
  EXPECT_FALSE(list_topics(Workspace(root_)).topics.empty());
}

TEST_F(StoreTest, APartHoldsOnlyTheFilesThatItsKindDeclares) {
  build(root_, corpus_, training_);
  const auto before = contents();
  const auto add_index_with = [&](const char* file) {
    Change(root_, false).add(kTopicIndexPart, [&](const fs::path& folder) {
      ColumnWriter<float>(folder / file).finish();
    });
  };
  EXPECT_NO_THROW(add_index_with("typical-12.ends"));
  EXPECT_EQ(message_of<std::logic_error>([&] { add_index_with("phi-1"); }), "index parts declare no file phi-1");
  EXPECT_EQ(contents(), before);
}

TEST_F(StoreTest, VerifyNamesEachDamagedFile) {
  build(root_, corpus_, training_);
  EXPECT_TRUE(verify(root_).ok);
  for (const auto& [path, bytes] : contents()) {
    if (bytes.empty() || path.extension() == ".sqlite") continue;
    std::string flipped = bytes;
    flipped[0] ^= 1;
    std::ofstream(path, std::ios::binary) << flipped;
    EXPECT_THAT(verify(root_).problems, testing::ElementsAre(testing::StartsWith(path.native() + " is damaged")));
    fs::remove(path);
    EXPECT_THAT(message_of<DamageError>([&] { Workspace{root_}; }), testing::StartsWith(path.native()));
    std::ofstream(path, std::ios::binary) << bytes;
  }
}

TEST_F(StoreTest, AnAlteredOrNewerCatalogueIsRefused) {
  build(root_, corpus_, training_);
  run_sql("UPDATE parts SET body = replace(body, 't1', 't7')");
  EXPECT_THAT(message_of<DamageError>([&] { Workspace{root_}; }), HasSubstr("catalogue.sqlite is damaged"));
  run_sql("PRAGMA user_version = 99");
  EXPECT_THAT(message_of<Error>([&] { Workspace{root_}; }), HasSubstr("format version 99"));
}

TEST_F(StoreTest, ARenumberedOrLostRevisionIsDamage) {
  build(root_, corpus_, training_);
  train(root_, training_);
  run_sql("UPDATE revisions SET id = 3 WHERE id = 1");
  EXPECT_THAT(message_of<DamageError>([&] { verify(root_); }), HasSubstr("catalogue.sqlite is damaged"));
  run_sql("DELETE FROM revisions WHERE id = 2");
  EXPECT_THAT(message_of<DamageError>([&] { Workspace{root_}; }), HasSubstr("catalogue.sqlite is damaged"));
}

TEST_F(StoreTest, AReaderThatAPruneOvertakesGoesOnOrIsToldSo) {
  build(root_, corpus_, training_);
  const Snapshot early = Snapshot::read(root_);
  const Workspace open(early);
  const std::vector<WeightedWord> words = list_topics(open).topics.at(0).words;
  build(root_, input("b.vw", planted_corpus(40, 2)), training_);
  prune(root_, {.keep = 1});
  EXPECT_TRUE(std::ranges::equal(list_topics(open).topics.at(0).words, words, {}, &WeightedWord::weight,
                                 &WeightedWord::weight));
  EXPECT_EQ(message_of<Error>([&] { Workspace{early}; }),
            "model 1 was pruned while this command ran. Run the command again");
}

TEST_F(StoreTest, VerifyPassesOverWhatIsPrunedMeanwhile) {
  build(root_, corpus_, training_);
  train(root_, training_);
  PruneReport pruned;
  const Context context{[&](const Progress&) {
    if (pruned.versions.empty()) pruned = prune(root_, {.keep = 1});
  }};
  EXPECT_THAT(verify(root_, context).problems, testing::IsEmpty());
  EXPECT_THAT(pruned.versions, testing::ElementsAre(1));
}

TEST_F(StoreTest, ALargeModelComesBackExactly) {
  constexpr std::size_t kWords = 250'000;
  constexpr std::size_t kTopics = 500;
  // Each row is another window of these, which is quick even without optimisation.
  std::vector<float> numbers(kWords + kTopics);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = 1 / static_cast<float>(i + 1);
  {
    Vocabulary words;
    const ModalityId text = words.add_modality("text");
    Matrix<float> phi(kWords, kTopics);
    for (std::size_t w = 0; w < kWords; ++w) {
      words.counts(words.add(text, std::to_string(w))).add_document(1);
      std::memcpy(phi[w].data(), &numbers[w], kTopics * sizeof(float));
    }
    const Model model{
        Dictionary(std::move(words), {.modalities = {1}}), 1, {{std::vector<Topic>(kTopics), share(std::move(phi))}}};
    Change change(root_, true);
    StoredCorpus{{}, {}, Corpus({})}.store(change);
    store_model(change, kModelPart, model, {}, "", {});
    change.commit("train", {});
  }
  const Model model = load_model(Snapshot::read(root_));
  ASSERT_EQ(model.dictionary.size(), kWords);
  ASSERT_EQ(model.levels.at(0).phi.columns, kTopics);
  const auto bytes_of = [](const float* row) {
    return std::string_view(reinterpret_cast<const char*>(row), kTopics * sizeof(float));
  };
  for (std::size_t w = 0; w < kWords; ++w) {
    ASSERT_EQ(model.dictionary.find("text", std::to_string(w)), w);
    ASSERT_TRUE(bytes_of(model.levels[0].phi.dense()[w].data()) == bytes_of(&numbers[w])) << w;
  }
}

TEST_F(StoreTest, ACatalogueCutToNothingDoesNotCostTheFiles) {
  build(root_, corpus_, training_);
  fs::resize_file(Catalogue::path_in(root_), 0);
  const auto before = contents();
  EXPECT_THAT(message_of<Error>([&] { train(root_, training_); }), HasSubstr("catalogue.sqlite"));
  EXPECT_THROW(build(root_, corpus_, training_), DamageError);
  EXPECT_EQ(contents(), before);
}

}  // namespace
}  // namespace topicsmith::test
