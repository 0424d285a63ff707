#include "topicsmith/corpus/repeats.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/corpora.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/corpus/text_counter.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/store/training_corpus.h"

namespace topicsmith::test {
namespace {

const std::string kLegalFooter = "Confidential material, intended solely for named recipients; delete misdirected mail";

/// Words that no other seed's text has in that order, and that stem to themselves.
std::string made_up_text(int seed, int length = 12) {
  Random random(seed);
  std::vector<std::string> words;
  while (std::ssize(words) < length) words.push_back(fmt::format("wordstem{}", random.below(300)));
  return join(words, " ");
}

class RepeatsTest : public WorkspaceTest {
 protected:
  void add_texts(int count, const std::string& ending = "") {
    for (int i = 0; i < count; ++i) texts_.push_back(made_up_text(static_cast<int>(texts_.size())) + ending);
  }

  const WeighedCorpus& weigh(const TrainSettings& settings = {}) {
    std::string lines;
    for (const std::string& text : texts_) lines += fmt::format("{{\"text\": \"{}\"}}\n", text);
    corpus_.emplace(imported(input("texts.jsonl", lines)));
    return weighed_.emplace(WeighedCorpus::choose(*corpus_, settings, {}));
  }

  /// 0 if the dictionary lacks it.
  [[nodiscard]] double tf(const std::string& key, std::string_view modality = kTextModality) const {
    const auto row = weighed_->dictionary.find(modality, key);
    return row ? weighed_->dictionary.tokens()[*row].tf : 0;
  }

  std::vector<std::string> texts_;
  std::optional<StoredCorpus> corpus_;
  std::optional<WeighedCorpus> weighed_;
};

TEST(PassageWeight, FallsAsTheSquareOfTheDocuments) {
  EXPECT_EQ(passage_weight(3, 3), 1);
  EXPECT_EQ(passage_weight(4, 3), 9.0 / 16);
  EXPECT_EQ(passage_weight(6, 3), 0.25);
  EXPECT_EQ(passage_weight(13, 3), 0);
}

TEST_F(RepeatsTest, APassageWeighsLessInMoreDocuments) {
  add_texts(3, " Orbital rockets launch weather satellites");
  add_texts(6, " Granite quarries supply northern cathedrals");
  add_texts(20, " " + kLegalFooter);
  weigh();
  EXPECT_EQ(tf("rocket"), 3);
  EXPECT_EQ(tf("granit"), 6 * 0.25);
  EXPECT_EQ(tf("recipi"), 0);
  EXPECT_EQ(tf("name recipi", kPhraseModality), 0);
  weigh({.keep_repeats = true});
  EXPECT_EQ(tf("recipi"), 20);
  weigh({.model = ModelKind::kLda});
  EXPECT_EQ(tf("recipi"), 20);
}

TEST_F(RepeatsTest, AShortFormulaIsAWholeLineOrTheLastSentence) {
  add_texts(20, "\\n[Pocket Almanac]\\nwordstem1 follows");
  add_texts(20, ". Sent from my tablet");
  for (int i = 0; i < 20; ++i) texts_.push_back(made_up_text(100 + i) + " pocket almanac " + made_up_text(200 + i));
  weigh();
  EXPECT_EQ(tf("almanac"), 20);
  EXPECT_EQ(tf("tablet"), 0);
}

TEST_F(RepeatsTest, APhraseThatIsMostlyAFormulaIsLeftOut) {
  add_texts(30, "\\n[Pocket Almanac]");
  for (int i = 0; i < 4; ++i) texts_.push_back(made_up_text(100 + i) + " pocket almanac " + made_up_text(200 + i));
  weigh();
  EXPECT_EQ(tf("almanac"), 4);
  EXPECT_EQ(tf("pocket almanac", kPhraseModality), 0);
}

TEST_F(RepeatsTest, FurnitureMayVaryInItsNumbers) {
  for (int i = 0; i < 20; ++i)
    texts_.push_back(
        fmt::format("Printed {0} times, visitors {0}, comments {0}, subscribe newsletter {1}", i, made_up_text(i)));
  weigh();
  EXPECT_EQ(tf("visitor"), 0);
}

TEST_F(RepeatsTest, ACitationFormulaCountsForNothing) {
  texts_ = {"Okafor et al. measured glaciers", "Al Jazeera reported floods"};
  weigh();
  EXPECT_EQ(tf("et"), 0);
  EXPECT_EQ(tf("al"), 1);
}

TEST_F(RepeatsTest, RepostsAreCopiesAndKeepTheirWords) {
  const std::string post = "Volcano erupts near fishing village, ferries evacuate islanders overnight";
  for (int i = 0; i < 19; ++i) texts_.push_back(fmt::format("RT @reader{}: {}", i, post));
  texts_.push_back(post);
  add_texts(10);
  const WeighedCorpus& weighed = weigh();
  EXPECT_EQ(weighed.documents.weight(19).factor, 1);
  EXPECT_FLOAT_EQ(weighed.documents.weight(0).factor, (2 + std::log(20.0F / 3)) / 19);
  EXPECT_NEAR(tf("volcano"), 3 + std::log(20 / 3.0), 1e-5);
  const Sample sample(Collection(weighed.documents, corpus_->vocabulary, weighed.dictionary, {}), {});
  EXPECT_THAT(sample.documents, testing::ElementsAre(19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29));
}

TEST_F(RepeatsTest, ALongFooterMakesNoCopiesOfShortTexts) {
  for (int i = 0; i < 30; ++i) texts_.push_back(made_up_text(i, 4) + "\\n" + made_up_text(1000, 50));
  EXPECT_EQ(weigh().documents.originals().size(), 30);
}

TEST_F(RepeatsTest, ShortTextsAreCopiesOnlyIfEqual) {
  texts_ = {"Card is working", "Card is not working", "card is working.", "Card is working!"};
  EXPECT_EQ(weigh().documents.originals().size(), 4);  // three are harmless
  texts_.emplace_back("CARD IS WORKING");
  EXPECT_THAT(weigh().documents.originals(), testing::ElementsAre(0, 1));
}

TEST_F(RepeatsTest, AStockAnswersWordIsLeftOutUnlessSuchAnswersAreTheRule) {
  texts_ = {"No idea", "no ideas", "Wages", "Wages", "Wages lag"};
  weigh();
  EXPECT_EQ(tf("idea"), 2);
  add_texts(10);
  weigh();
  EXPECT_EQ(tf("idea"), 0);
  EXPECT_EQ(tf("wage"), 3);
}

TEST_F(RepeatsTest, TheOrderOfTheRowsDoesNotMatter) {
  add_texts(5, " " + kLegalFooter);
  for (int i = 0; i < 8; ++i) texts_.push_back(fmt::format("{} wordstem{}", made_up_text(i % 2 + 50), i));
  const auto weights = [&] {
    std::map<std::string, float> by_text;
    const Corpus& documents = weigh().documents;
    for (std::size_t d = 0; d < texts_.size(); ++d) by_text[texts_[d]] = documents.weight(d).factor;
    return std::pair(by_text, tf("recipi"));
  };
  const auto forwards = weights();
  EXPECT_EQ(weighed_->documents.originals().size(), 7);
  std::ranges::reverse(texts_);
  EXPECT_EQ(weights(), forwards);
}

TEST_F(RepeatsTest, AHugeTextWeighsAsFiveLongOnes) {
  add_texts(20);
  texts_.push_back(made_up_text(99, 6000));
  EXPECT_FLOAT_EQ(weigh({.damp_counts = false}).documents.weight(20).factor, 5.0F * 12 / 6000);
}

TEST_F(RepeatsTest, BagsOfWordsHaveExactCopies) {
  const StoredCorpus corpus = imported(input("bags.vw", "a x:2 y\nb y x:2\nc x y\nd x:2 y\ne x:2 y\n"));
  EXPECT_THAT(WeighedCorpus::choose(corpus, {}, {}).documents.originals(), testing::ElementsAre(0, 2));
}

TEST_F(RepeatsTest, AStoredTextIsCountedAsANewOne) {
  add_texts(5, " " + kLegalFooter);
  for (int i = 0; i < 4; ++i) texts_.push_back("Named recipients " + made_up_text(50 + i));
  texts_.push_back(texts_.front());
  const WeighedCorpus& weighed = weigh();
  Collection collection(weighed.documents, corpus_->vocabulary, weighed.dictionary, {});
  collection.drop_weights({});
  TextCounter counter(weighed.dictionary, corpus_->description.analyzer);
  Counts counts;
  for (const std::string& text : texts_) counter.count({.text = text}, counts, {});
  EXPECT_THAT(counts.tokens.values, testing::Contains(5.0F / 16));
  collection.for_each_block({}, [&](const Block& block) {
    EXPECT_EQ(block.counts.tokens.columns, counts.tokens.columns);
    EXPECT_EQ(block.counts.tokens.values, counts.tokens.values);
  });
}

}  // namespace
}  // namespace topicsmith::test
