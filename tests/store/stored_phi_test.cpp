#include "topicsmith/store/stored_phi.h"

#include <fstream>
#include <numeric>

#include "support/files.h"
#include "topicsmith/model/edited_phi.h"
#include "topicsmith/store/parts.h"

namespace topicsmith::test {
namespace {

/// Is run for a dense and a sparse Φ, of two modalities.
class StoredPhiTest : public testing::TestWithParam<bool> {
 protected:
  static constexpr std::size_t kRows = 1500;
  static constexpr std::size_t kTopics = 20;

  void SetUp() override {
    for (std::size_t t = 0; t < kTopics; ++t) columns_.push_back(random_column(GetParam()));
    Change change(root_, true);
    StoredCorpus{{}, {}, Corpus({})}.store(change);
    store(change, {dictionary_, 1, {{std::vector<Topic>(kTopics), phi_of(columns_, dictionary_)}}});
  }

  Dictionary random_dictionary() {
    Vocabulary tokens;
    for (const char* name : {"text", "tags"}) tokens.add_modality(name);
    for (std::size_t w = 0; w < kRows; ++w)
      tokens.put({w < kRows - 200 ? 0U : 1U, std::to_string(w), "", static_cast<double>(1 + random_.below(50))});
    return {std::move(tokens), {.modalities = {1, 1}}};
  }

  /// Some rows are full, and the floors rival the entries.
  PhiColumn random_column(bool is_sparse) {
    std::vector<float> excess(kRows);
    for (std::size_t w = 0; w < kRows; ++w)
      excess[w] =
          w % 500 == 0 || random_.below(is_sparse ? 20 : 2) == 0 ? static_cast<float>(1e-3 * random_.uniform()) : 0;
    const auto any = [&] { return static_cast<float>(random_.below(3)); };
    return PhiColumn(excess,
                     is_sparse ? std::vector{1e-4F * any(), any(), 1e-4F * any(), any()} : std::vector<float>());
  }

  static void store(Change& change, const Model& model) {
    store_model(change, kModelPart, model, {}, "", {});
    change.commit("train", {});
  }

  [[nodiscard]] Model loaded() const { return load_model(Snapshot::read(root_)); }
  [[nodiscard]] ModelDescription described() const { return Snapshot::read(root_).description(kModelPart); }
  [[nodiscard]] std::optional<PartId> base() const {
    return kPhiPart.description(Snapshot::read(root_).part(described().phis.at(0))).base;
  }

  /// Drops the first topic, and puts new ones in the middle.
  void edit(std::size_t added) {
    Model model = loaded();
    std::vector<ColumnChoice> choices;
    for (std::size_t t = 1; t < columns_.size(); ++t) choices.emplace_back(t);
    columns_.erase(columns_.begin());
    for (std::size_t i = 0; i < added; ++i) {
      const PhiColumn column = random_column(i % 2 == 0);
      choices.emplace(choices.begin() + 5, column);
      columns_.insert(columns_.begin() + 5, GetParam() ? column : PhiColumn(column.values(dictionary_)));
    }
    model.levels[0] = {std::vector<Topic>(choices.size()), edited(model.levels[0].phi, choices, model.dictionary)};
    Change change(root_, false);
    store(change, model);
  }

  /// In each way of reading it.
  void expect_columns() const {
    const SharedMatrix expected = phi_of(columns_, dictionary_).dense();
    const std::vector<TokenId> rows{kRows - 1, 500, 7, 8, 0, 7};
    const Phi phi = loaded().levels[0].phi;
    PhiReader few(phi.only(rows));
    for (const TokenId w : rows) ASSERT_THAT(few[w], testing::ElementsAreArray(expected[w])) << w;
    PhiReader each(phi);
    for (std::size_t w = 0; w < kRows; ++w) ASSERT_TRUE(std::ranges::equal(each[w], expected[w])) << w;
    EXPECT_EQ(phi.is_sparse(), GetParam());
    for (const Range range : {dictionary_.rows(0), dictionary_.rows(1), Range{100, kRows}}) {
      for (const std::size_t count : {3, 101})
        EXPECT_EQ(top_tokens(phi, range, count), top_tokens(expected, range, count));
    }
  }

  TemporaryFolder folder_;
  std::filesystem::path root_ = folder_ / "workspace";
  Random random_{5};
  Dictionary dictionary_ = random_dictionary();
  PhiColumns columns_;
};

INSTANTIATE_TEST_SUITE_P(Kinds, StoredPhiTest, testing::Bool());

TEST_P(StoredPhiTest, EditsMakeOnePatchUntilThatIsLarge) {
  const ModelDescription first = described();
  expect_columns();
  for (const std::size_t added : {1, 0, 2}) {
    edit(added);
    EXPECT_EQ(base(), first.phis[0]);
  }
  expect_columns();
  edit(24);
  EXPECT_EQ(base(), std::nullopt);
  EXPECT_EQ(described().tokens, first.tokens);
  expect_columns();
}

TEST_P(StoredPhiTest, AnUnchangedModelWritesNoMatrix) {
  const ModelDescription first = described();
  Change change(root_, false);
  store(change, loaded());
  EXPECT_EQ(std::pair(described().tokens, described().phis), std::pair(first.tokens, first.phis));
}

TEST_P(StoredPhiTest, OnlyTheRowsThatAreReadAreChecked) {
  const Snapshot snapshot = Snapshot::read(root_);
  const auto path = snapshot.checked_folder(snapshot.part(described().phis[0])) / (GetParam() ? "phi.excess" : "phi");
  edit(1);
  std::fstream(path, std::ios::in | std::ios::out | std::ios::binary) << "rot";
  const Phi phi = loaded().levels[0].phi;
  EXPECT_THAT(PhiReader(phi)[kRows - 1], testing::ElementsAreArray(phi_of(columns_, dictionary_).dense()[kRows - 1]));
  EXPECT_THROW(PhiReader{phi}[0], DamageError);
  EXPECT_THROW((void)phi.only(std::vector<TokenId>{0}), DamageError);
  EXPECT_THROW((void)phi.dense(), DamageError);
}

}  // namespace
}  // namespace topicsmith::test
