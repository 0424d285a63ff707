#include "support/corpora.h"
#include "support/tables.h"
#include "topicsmith/base/strings.h"

namespace topicsmith::test {
namespace {

using CorpusTest = WorkspaceTest;

std::vector<TokenId> kept_words(const StoredCorpus& corpus, const FrequencyFilter& filter) {
  return filter_tokens(corpus.vocabulary, corpus.documents.size(), corpus.description.analyzer.prose, filter)[0];
}

TEST_F(CorpusTest, KeepsOrderPlacesAndTheCommonestForm) {
  const StoredCorpus corpus = imported(input("a.jsonl", R"({"title": "Launches", "text": "The ёлка launched; LAUNCHED."}
{"text": "the and of"})"));
  const Document document = corpus.documents[0];
  std::vector<std::string> seen;
  for (std::size_t i = 0; i < document.sequence().size(); ++i) {
    const Span span = document.spans()[i];
    seen.push_back(fmt::format("{}={}", document.text().substr(span.begin, span.length),
                               corpus.vocabulary[document.sequence()[i]].form));
  }
  EXPECT_EQ(join(seen), "Launches=launched, ёлка=ёлка, launched=launched, LAUNCHED=launched");
  EXPECT_EQ(document.title(), "Launches");
  EXPECT_EQ(document.counts()[0].count, 3);
  EXPECT_EQ(corpus.documents.size(), 2U);
  EXPECT_EQ(corpus.description.info.empty, 1U);
}

TEST_F(CorpusTest, TotalsAreExactPastThirtyTwoBits) {
  const StoredCorpus corpus = imported(input("a.vw", "d1 a:4294967296\nd2 a\nd3 a a"));
  EXPECT_EQ(corpus.description.info.tokens, 4294967299.0);
  EXPECT_EQ(corpus.vocabulary[0].df, 3U);
}

TEST_F(CorpusTest, GivenTokensAreFilteredOnlyOnRequest) {
  const StoredCorpus corpus = imported(input("a.vw", "d1 the A b\nd2 the A\nd3 the 7\nd4 the"));
  EXPECT_THAT(kept_words(corpus, {}), testing::ElementsAre(0, 1, 3, 2));
  EXPECT_THAT(kept_words(corpus, {.min_df = Amount{2}}), testing::ElementsAre(0, 1));
  EXPECT_THAT(kept_words(corpus, {.max_df = Amount{0.5, true}, .max_words = 2}), testing::ElementsAre(1, 3));
}

TEST_F(CorpusTest, ALargeCorpusOfProseLosesItsRarestAndCommonestWords) {
  std::string lines;
  for (int d = 0; d < 1000; ++d) lines += fmt::format("{{\"text\": \"common once{} often{}\"}}\n", d, d % 4);
  const StoredCorpus corpus = imported(input("a.jsonl", lines));
  EXPECT_EQ(kept_words(corpus, {}).size(), 4U);
  EXPECT_EQ(corpus.vocabulary.size(), 1005U);
}

TEST_F(CorpusTest, ModalityWeightsAreFactorsOrShares) {
  const StoredCorpus corpus = imported(input("a.vw", "d1 |text a:6 b:2 |tag x\nd2 |tag y |author z"));
  const auto kept = filter_tokens(corpus.vocabulary, 2, false, {});
  const auto select = [&](const std::string& list) {
    std::vector<ModalityChoice> choices;
    for (const std::string_view item : split(list)) choices.push_back(ModalityChoice::parse(item));
    return Dictionary::select(corpus.vocabulary, kept, choices);
  };
  EXPECT_THAT(select("text tag:50% author:3").weighting().modalities, testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(select("text tag:0").size(), 2U);
  EXPECT_THAT(message_of<UsageError>([&] { select("tags"); }), testing::HasSubstr("text, tag, author"));
}

TEST_F(CorpusTest, FindsPhrasesThatNoStopWordOrSignInterrupts) {
  std::string lines;
  for (int d = 0; d < 12; ++d) {
    lines +=
        fmt::format(R"({{"title": "Rocket", "text": "Launch of a {}. New York Times, bill of rights, odd{} rights"}})"
                    "\n",
                    d < 2 ? "Space-Shuttle" : "space\\n shuttles", d);
  }
  const StoredCorpus corpus = imported(input("a.jsonl", lines));
  std::vector<std::string> phrases;
  for (const TokenCount& cell : corpus.documents[0].phrases()) {
    phrases.emplace_back(corpus.vocabulary[cell.token].form);
    EXPECT_EQ(corpus.vocabulary[cell.token].df, 12U);
  }
  EXPECT_THAT(phrases, testing::UnorderedElementsAre("space shuttles", "New York Times"));
}

TEST_F(CorpusTest, DampedTotalsAreThoseOfTheDampedCounts) {
  const StoredCorpus corpus = imported(input("a.vw", "d1 a:1000000 b:0.5\nd2 a"));
  const Dictionary dictionary = Dictionary::select(corpus.vocabulary, filter_tokens(corpus.vocabulary, 2, false, {}),
                                                   std::vector<ModalityChoice>{{"@default_class"}}, {.damped = true});
  EXPECT_NEAR(dictionary.total(0), 1 + std::log(1e6) + 0.5 + 1, 1e-9);
  EXPECT_FLOAT_EQ(dictionary.weigh(0, 1e6), 1 + std::log(1e6));
}

TEST_F(CorpusTest, StoresTransactionsWithTheirTypesAndCounts) {
  const StoredCorpus corpus =
      imported(input("a.vw", "p2 note ||buy |item tea:3 |shop kiosk || |item jam |shop kiosk || solo"));
  std::vector<std::string> members;
  for (const Member& member : corpus.documents[0].members()) {
    members.push_back(fmt::format("{}/{}:{} of {}", corpus.vocabulary.transaction_types()[member.type],
                                  corpus.vocabulary[member.token].key, member.count, member.size));
  }
  EXPECT_EQ(join(members), "buy/tea:3 of 2, buy/kiosk:3 of 2, buy/jam:1 of 2, buy/kiosk:1 of 2, buy/solo:1 of 1");
  EXPECT_EQ(corpus.documents[0].counts().size(), 1U);
  EXPECT_EQ(corpus.vocabulary[2].df, 1U);
}

TEST_F(CorpusTest, BlocksReadFromDiskEqualTheCachedOnes) {
  const StoredCorpus corpus = imported(input("a.vw", planted_corpus(50, 3)));
  const Dictionary dictionary = Dictionary::select(corpus.vocabulary, filter_tokens(corpus.vocabulary, 50, false, {}),
                                                   std::vector<ModalityChoice>{{"@default_class"}});
  const auto stacked = [&](const BlockLimits& limits, std::size_t expected_blocks) {
    std::vector<SparseMatrix> blocks;
    Collection(corpus.documents, corpus.vocabulary, dictionary, {}, limits).for_each_block({}, [&](const Block& block) {
      blocks.push_back(block.counts.tokens);
      EXPECT_EQ(block.by_token.offsets, index_columns(block.counts.tokens).offsets);
    });
    EXPECT_EQ(blocks.size(), expected_blocks);
    const SparseMatrix whole = stack_rows(blocks);
    return std::tuple(whole.offsets, whole.columns, whole.values);
  };
  EXPECT_EQ(stacked({.documents = 8, .cached_bytes = 1}, 7), stacked({}, 1));
  EXPECT_EQ(stacked({.documents = 8, .cached_bytes = 6000, .spill_folder = root_}, 7), stacked({}, 1));
}

}  // namespace
}  // namespace topicsmith::test
