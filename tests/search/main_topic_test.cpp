#include "topicsmith/search/main_topic.h"

#include <gmock/gmock.h>

#include "topicsmith/search/topic_tree.h"

namespace topicsmith {
namespace {

/// Sixteen words of one frequency, so 4 / V = 1/4. Each of four equal topics has four of them at 1/4.
Model four_plain_topics() {
  Vocabulary words;
  const ModalityId text = words.add_modality(kTextModality);
  Matrix<float> phi(16, 4);
  for (std::size_t w = 0; w < 16; ++w) {
    words.counts(words.add(text, "w" + std::to_string(w))).tf = 1;
    phi[w][w / 4] = 0.25F;
  }
  const auto owner = std::make_shared<const Matrix<float>>(std::move(phi));
  const Level broad{.topics = {{"a"}, {"b"}, {.id = "bg1", .background = true}, {.id = "bg2", .background = true}}};
  const Level narrow{{{.id = "t1", .mass = 4, .parents = {{"b", 0.6}, {"a", 0.4}}},
                      {.id = "t2", .mass = 4, .parents = {{"a", 1}}},
                      {.id = "t3", .mass = 4, .parents = {{"b", 1}}},
                      {.id = "t4", .mass = 4, .parents = {{"b", 1}}}},
                     SharedMatrix{owner->view(), owner}};
  return {Dictionary(std::move(words), {{1}}), 1, {broad, narrow}};
}

TEST(MainTopicTest, FitIsThePartOfTheTextThatIsTheTopicsOwn) {
  const Model model = four_plain_topics();
  const MainTopicFinder finder(model, {});
  // An own word is nowhere else, and adds (1/4 − 0) / (1/4 + 1/4).
  const KnownText text{{{0, 3}, {4, 1}}, 2};
  EXPECT_NEAR(finder.fit(text, 0), 3 * 0.5 / 6, 1e-6);
  EXPECT_NEAR(finder.fit(text, 1), 0.5 / 6, 1e-6);
  EXPECT_EQ(finder.fit(text, 2), 0);
}

TEST(MainTopicTest, APeakedThetaIsNotEnough) {
  const Model model = four_plain_topics();
  const MainTopicFinder finder(model, {});
  const std::vector<float> second{0, 1, 0, 0};
  EXPECT_EQ(finder.find({{{4, 1}}, 5}, entries_of(second)).leaf, 1);
  EXPECT_FALSE(finder.find({{{4, 1}}, 6}, entries_of(second)).has_weights());
  EXPECT_FALSE(finder.find({}, entries_of(second)).has_weights());
}

TEST(MainTopicTest, AFourWayTieHasWeightsButNoMainTopic) {
  const Model model = four_plain_topics();
  const MainTopicFinder finder(model, {});
  const KnownText text{{{0, 1}, {4, 1}, {8, 1}, {12, 1}}};
  EXPECT_EQ(finder.find(text, entries_of(std::vector{0.2F, 0.35F, 0.25F, 0.2F})).leaf, MainTopic::kNoneLeads);
  EXPECT_EQ(finder.find(text, entries_of(std::vector{0.3F, 0.35F, 0.3F, 0.05F})).leaf, 1);
}

TEST(MainTopicTest, LoneWordsCountOnlyInATopicOfTheirOwn) {
  const Model model = four_plain_topics();
  const MainTopicFinder finder(model, std::vector<TokenId>{0, 4, 5, 6});
  EXPECT_FALSE(finder.find({{{0, 1}}}, entries_of(std::vector<float>{1, 0, 0, 0})).has_weights());
  EXPECT_EQ(finder.find({{{4, 1}}}, entries_of(std::vector<float>{0, 1, 0, 0})).leaf, 1);
}

TEST(TopicTreeTest, ABroadTopicWeighsWhatItsLeavesDo) {
  const TopicTree tree(four_plain_topics());
  const std::vector<float> theta{0.125F, 0.125F, 0.25F, 0};
  EXPECT_THAT(tree.weights(entries_of(theta), 1), testing::ElementsAre(0.25, 0.25, 0.5, 0));
  EXPECT_THAT(tree.weights(entries_of(theta), 0), testing::ElementsAre(0.25, 0.75));
  EXPECT_EQ(tree.above(MainTopic{0}, 0), 1U);
  EXPECT_EQ(tree.above(MainTopic{}, 0), std::nullopt);
}

}  // namespace
}  // namespace topicsmith
