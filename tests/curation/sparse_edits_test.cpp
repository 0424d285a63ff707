#include <gmock/gmock.h>

#include "support/corpora.h"
#include "support/reference_em.h"
#include "topicsmith/workspace/banking.h"
#include "topicsmith/workspace/editing.h"

// Edits of a sparse level, against the same arithmetic on its Φ in full.
namespace topicsmith::test {
namespace {

class SparseEditTest : public WorkspaceTest {
 protected:
  SparseEditTest() {
    std::ranges::stable_sort(largest_, std::greater(), &Topic::mass);
    std::erase_if(largest_, [](const Topic& topic) { return topic.background; });
  }

  [[nodiscard]] Model current() const { return Workspace(root_).model(); }

  static std::vector<double> phi_of_topic(const Model& model, const std::string& id) {
    return column(to_table(model.levels[0].phi.dense()), find_topic(model, id).topic);
  }

  /// The level is still sparse, and each live topic a distribution.
  void expect_sound() const {
    const Level level = current().levels[0];
    ASSERT_NE(level.phi.sparse(), nullptr);
    const Table phi = to_table(level.phi.dense());
    EXPECT_TRUE(close(phi, norm_columns(phi), 1e-4));
  }

  Model before_ = built(input("a.vw", planted_corpus(900, 40)), {.topics = {150}, .passes = 3}).model();
  std::vector<Topic> largest_ = before_.levels[0].topics;
};

TEST_F(SparseEditTest, ABanZeroesOneCellAndLeavesTheOtherTopicsExactly) {
  std::vector<double> expected = phi_of_topic(before_, largest_[0].id);
  const auto top = static_cast<std::size_t>(std::ranges::max_element(expected) - expected.begin());
  const EditReport report = ban(root_, largest_[0].id, {std::string(before_.dictionary.tokens()[top].form)});
  expected[top] = 0;
  const Model after = current();
  EXPECT_TRUE(close({phi_of_topic(after, largest_[0].id)}, {norm(expected)}, 1e-5, 0));
  EXPECT_EQ(phi_of_topic(after, largest_[1].id), phi_of_topic(before_, largest_[1].id));
  EXPECT_EQ(report.kept.size(), 149);
  expect_sound();
  EXPECT_LT(after.levels[0].phi.sparse()->excess.size(), 1.2 * before_.levels[0].phi.sparse()->excess.size());
}

TEST_F(SparseEditTest, AMergeIsTheMeanByMassAndStaysSparseBelowTheLimit) {
  const EditReport report = merge(root_, {largest_[0].id, largest_[1].id});
  std::vector<double> sum = phi_of_topic(before_, largest_[0].id);
  std::ranges::transform(sum, phi_of_topic(before_, largest_[1].id), sum.begin(),
                         [&](double p, double q) { return largest_[0].mass * p + largest_[1].mass * q; });
  EXPECT_TRUE(close({phi_of_topic(current(), report.found.at(0).id)}, {norm(sum)}, 1e-5));
  improve(root_);
  expect_sound();
}

TEST_F(SparseEditTest, ASplitTrainsItsPartsAlone) {
  const EditReport report = split_apart(root_, largest_[0].id, 2);
  EXPECT_EQ(report.kept.size(), 149);
  ASSERT_EQ(report.found.size(), 2);
  const auto subject_of = [](const EditedTopic& topic) {
    return topic.words.at(0).substr(0, topic.words[0].find('w'));
  };
  EXPECT_EQ(subject_of(report.found[0]), subject_of(report.lost.at(0)));
  EXPECT_NE(report.found[0].words, report.found[1].words);
  expect_sound();
}

TEST_F(SparseEditTest, ImprovingKeepsTheGoodAndReplacesTheBadWithAnyThreads) {
  mark(root_, {.topics = {largest_[0].id}, .verdict = Verdict::kGood});
  mark(root_, {.topics = {largest_[1].id}, .verdict = Verdict::kBad});
  const std::filesystem::path copy = folder_ / "copy";
  std::filesystem::copy(root_, copy, std::filesystem::copy_options::recursive);
  EditReport report;
  with_threads(1, [&] { report = improve(root_); });
  with_threads(5, [&] { improve(copy); });
  EXPECT_EQ(to_table(Workspace(copy).model().levels[0].phi.dense()), to_table(current().levels[0].phi.dense()));
  EXPECT_EQ(phi_of_topic(current(), largest_[0].id), phi_of_topic(before_, largest_[0].id));
  EXPECT_THAT(report.lost, testing::Contains(testing::Field(&EditedTopic::id, largest_[1].id)));
  expect_sound();
}

TEST_F(SparseEditTest, ImprovingTakesInTheWordsOfNewDocuments) {
  std::string more;
  for (int d = 0; d < 30; ++d) more += fmt::format("new{} xa:4 xb:3 xc:2 xd s{}w0\n", d, d);
  ImportSettings appended = input("b.vw", more);
  appended.replace = false;
  appended.append = true;
  import_documents(root_, appended);
  const EditReport report = improve(root_, {.itar = {.added = 1}});
  EXPECT_TRUE(std::ranges::any_of(report.found, [](const EditedTopic& topic) { return topic.words.at(0)[0] == 'x'; }));
  expect_sound();
}

TEST_F(SparseEditTest, ABankOfSparseModelsGivesASparseModelWithItsVeryTopics) {
  const BankReport bank = grow_bank(root_, {{.passes = 3}, {.most_models = 2, .good = {-1}}});
  ASSERT_GE(bank.topics.size(), 40);
  EXPECT_LT(bank.perplexity_with_background.value(), 100);  // of 800 words
  train_from_bank(root_, {.topics = {std::max(150, static_cast<int>(bank.topics.size()))}, .passes = 2}, true);
  expect_sound();
  EXPECT_NEAR(score_at_bank(root_).recall, 1, 1e-9);
}

}  // namespace
}  // namespace topicsmith::test
