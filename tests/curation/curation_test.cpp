#include <gmock/gmock.h>

#include "support/corpora.h"
#include "support/tables.h"
#include "topicsmith/curation/bank.h"
#include "topicsmith/curation/bank_scores.h"
#include "topicsmith/curation/edits.h"
#include "topicsmith/curation/repulsion.h"
#include "topicsmith/model/rows/sparse_m_step.h"
#include "topicsmith/workspace/banking.h"

namespace topicsmith::test {
namespace {

Draft topic_of(std::string id, const std::vector<float>& phi, double score = 1) {
  return {{.id = std::move(id), .mass = 1}, PhiColumn(phi), Verdict::kNone, false, false, false, score};
}

/// Even over the words [from, to) of twenty.
Draft block(std::string id, int from, int to, double score) {
  std::vector<float> phi(20);
  std::fill(phi.begin() + from, phi.begin() + to, 1.0F / static_cast<float>(to - from));
  return topic_of(std::move(id), phi, score);
}

Dictionary dictionary_with(std::string_view words) {
  Vocabulary tokens;
  tokens.add_modality("text");
  for (const std::string_view word : split(words)) tokens.put({0, word, word, 10});
  return {std::move(tokens), {.modalities = {1}}};
}

Dictionary twenty_words() { return dictionary_with("a b c d e f g h i j k l m n o p q r s t"); }

std::vector<std::string> ids_after(Bank bank, const Drafts& model) {
  deposit(bank, model, 1, twenty_words(), {});
  std::vector<std::string> ids;
  for (const Deposit& topic : bank.topics) ids.push_back(fmt::format("{}:{}", topic.id, *topic.score));
  return ids;
}

TEST(Likeness, ComparesKernelsWithoutRenormalising) {
  // Above 1/4: {0.5, 0.3} and {0.4, –, 0.35}. Σ min = 0.4, Σ max = 0.5 + 0.3 + 0.35.
  const Drafts topics{topic_of("a", {0.5, 0.3, 0.1, 0.1}), topic_of("b", {0.4, 0.2, 0.35, 0.05})};
  const Matrix<double> distances = kernel_distances(topics, topics, dictionary_with("a b c d"));
  EXPECT_NEAR(distances[0][1], 1 - 0.4 / 1.15, 1e-6);
  EXPECT_NEAR(distances[0][0], 0, 1e-9);
}

TEST(Repulsion, FollowsItsFormulas) {
  const Dictionary dictionary = dictionary_with("a b c");
  const Drafts stored{topic_of("s", {0.8, 0.2, 0})};
  const Drafts free{topic_of("t", {0.5, 0.25, 0.25}), topic_of("copy", {0.8, 0.2, 0})};
  const Phi phi = phi_of(columns_of(free), dictionary);
  const Matrix<double> n_wt(3, 2);
  PhiState state{phi.dense(), n_wt};
  const std::vector<Topic> topics{{.mass = 100}, {.mass = 50}};
  const Context context;
  const auto terms = [&](ItarKind kind) {
    const ScaledPhiTerm term =
        Repulsion{kind, 0.5}.away_from(columns_of(stored), 3, context)(state, topics, dictionary);
    return sum_terms({&term, 1}, state, 0, {0, 3});
  };
  const Matrix<float> plain = terms(ItarKind::kItar);
  EXPECT_NEAR(plain[1][0], -0.5 * 100 * 0.25 * 0.2 / 0.8, 1e-4);
  const Matrix<float> by_likeness = terms(ItarKind::kItar2);
  EXPECT_NEAR(by_likeness[1][0], -0.5 * 100 * 0.25 * 0.45 * 0.2 / (0.68 * 0.8), 1e-4);
  EXPECT_NEAR(by_likeness[0][1], -0.5 * 50 * 0.8, 1e-4);  // half of the copy's top word
  EXPECT_EQ(by_likeness[2][0], 0);

  const PhiArrays arrays(dictionary, columns_of(free));
  const SparseCounters counters(dictionary, 2);
  state = {.sparse_phi = arrays.view(), .sparse_n_wt = &counters};
  EXPECT_TRUE(close(to_table(terms(ItarKind::kItar2).view()), to_table(by_likeness.view()), 1e-6));
}

TEST(TopicTranslator, KeepsValuesExactlyUnlessWordsAreLost) {
  const Dictionary from = dictionary_with("a b c");
  const Draft topic = topic_of("t", {0.6F, 0.3F, 0.1F});
  const auto translated = [&](const Draft& draft, std::string_view words) {
    const Dictionary to = dictionary_with(words);
    return TopicTranslator(from, to)(draft).value().phi.values(to);
  };
  EXPECT_THAT(translated(topic, "c new a b"), testing::ElementsAre(0.1F, 0, 0.6F, 0.3F));
  EXPECT_THAT(translated(topic, "a b"), testing::Pointwise(testing::FloatEq(), {2.0F / 3, 1.0F / 3}));
  EXPECT_FALSE(TopicTranslator(from, dictionary_with("b c"))(topic));

  // A new word gets the floor too: 0.1 + 0.3 f, with f = 1/4.
  const Draft sparse{{}, PhiColumn(std::vector{0.4F, 0.0F, 0.0F}, {0.1F, 0.3F})};
  EXPECT_EQ(TopicTranslator(from, from)(sparse).value().phi, sparse.phi);
  EXPECT_THAT(translated(sparse, "new a b c"),
              testing::Pointwise(testing::FloatNear(1e-6), {0.175 / 1.1, 0.575 / 1.1, 0.175 / 1.1, 0.175 / 1.1}));
}

TEST(Edits, AMergeIsWeightedByMass) {
  Drafts parts{topic_of("a", {1, 0}), topic_of("b", {0.2, 0.8})};
  parts[1].mass = 3;
  const Dictionary dictionary = dictionary_with("a b");
  EXPECT_THAT(merged(parts, dictionary).phi.values(dictionary), testing::Pointwise(testing::FloatEq(), {0.4F, 0.6F}));
}

TEST(Bank, FoldsAParentIntoItsParts) {
  const Drafts children{block("x", 0, 3, 1), block("y", 3, 4, 1), block("z", 4, 20, 1)};
  const Matrix<float> psi = fold_in(Drafts{block("b1", 0, 4, 1)}, children, twenty_words(), {});
  EXPECT_THAT(std::vector(psi[0].begin(), psi[0].end()),
              testing::Pointwise(testing::FloatNear(1e-5), {0.75F, 0.25F, 0.0F}));
}

TEST(Bank, FollowsTheParentChildRules) {
  using testing::ElementsAre;
  const Bank bank{{{block("b1", 0, 4, 2)}, {block("b2", 4, 8, 2)}}, 2};
  const Draft rest = block("rest", 12, 20, 0);
  const Draft second = block("same", 4, 8, 2);
  EXPECT_THAT(ids_after({}, {block("good", 0, 4, 1), rest}), ElementsAre("b1:1"));
  EXPECT_THAT(ids_after(bank, {block("mixture", 0, 8, 9), block("new", 8, 12, 1), rest}),
              ElementsAre("b1:2", "b2:2", "b3:1"));
  EXPECT_THAT(ids_after(bank, {block("better", 0, 5, 3), block("worse", 5, 8, 1.5), rest}),
              ElementsAre("b2:2", "b1:3"));
  EXPECT_THAT(ids_after(bank, {block("x", 0, 2, 1), block("y", 2, 4, 1.5), second, rest}),
              ElementsAre("b2:2", "b3:1.5", "b4:1"));
  EXPECT_THAT(ids_after(bank, {block("x", 0, 2, 0.5), block("y", 2, 4, 9), second, rest}), ElementsAre("b1:2", "b2:2"));
  EXPECT_THAT(ids_after({}, {block("x", 0, 4, 1), block("twin", 0, 5, 2)}), ElementsAre("b1:2"));
}

TEST(Bank, DuplicatesDoNotInflateCoherence) {
  Matrix<double> distances(3, 2);  // two copies of the first bank topic, and a topic at 0.72 from the second
  distances[0][1] = distances[1][1] = distances[2][0] = 1;
  distances[2][1] = 0.72;
  double weights = 0;
  for (int step = 2; step <= 16; ++step) weights += 400.0 / (step * step);
  const double found = 1 + (1 / 0.5625 + 1 / 0.64) / weights;
  const BankScores scores = score_at_bank(distances);
  EXPECT_NEAR(scores.recall, found / 2, 1e-9);
  EXPECT_NEAR(scores.precision, found / 3, 1e-9);
  EXPECT_NEAR(scores.coherence, found / 3, 1e-9);
}

class CurationTest : public WorkspaceTest {
 protected:
  /// The planted subjects that all ten top words of some topic come from.
  static std::size_t pure_subjects(const BankReport& bank) {
    std::set<std::string> found;
    for (const BankedTopic& topic : bank.topics) {
      std::set<std::string> subjects;
      for (const std::string& word : topic.words) subjects.insert(word.substr(0, word.find('w')));
      if (subjects.size() == 1) found.insert(*subjects.begin());
    }
    return found.size();
  }
};

TEST_F(CurationTest, ABankOfSmallModelsRecoversTwiceAsManyPlantedTopicsAsAnyOfThem) {
  import_documents(root_, input("a.vw", planted_corpus(1600, 40)));
  const BankReport report = grow_bank(root_, {{.topics = {15}}});
  // An empty bank that finds every topic good takes one model's distinct topics.
  std::size_t most = 0;
  for (std::uint64_t seed = 1; seed <= report.models; ++seed) {
    const BankSettings one{.most_models = 1, .good = {-1}};
    most = std::max(most, pure_subjects(grow_bank(root_, {{.topics = {15}, .seed = seed}, one, true})));
  }
  RecordProperty(
      "found", fmt::format("{} by the bank, {} by the best of {} models", pure_subjects(report), most, report.models));
  EXPECT_GT(most, 0);
  EXPECT_GE(pure_subjects(report), 2 * most);
}

}  // namespace
}  // namespace topicsmith::test
