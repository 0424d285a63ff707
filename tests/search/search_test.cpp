#include "topicsmith/workspace/search.h"

#include "support/corpora.h"

namespace topicsmith::test {
namespace {

using SearchTest = WorkspaceTest;

TEST_F(SearchTest, RanksAsABruteForceCosineDoes) {
  const Workspace workspace =
      built(input("a.vw", planted_corpus(5000, 4, 6)), {.topics = {4}, .background = 1, .passes = 3});
  const TopicIndex& index = workspace.index(0);
  const auto product = [&](std::size_t a, std::size_t b) {
    double sum = 0;
    for (std::size_t t = 0; t < 4; ++t) sum += double{index.theta(a)[t]} * index.theta(b)[t];
    return sum;
  };
  const auto cosine = [&](std::size_t d) { return product(0, d) / std::sqrt(product(0, 0) * product(d, d)); };
  std::vector<double> expected;
  for (std::size_t d = 1; d < index.size(); ++d) {
    if (product(0, d) > 0) expected.push_back(cosine(d));
  }
  std::ranges::sort(expected, std::greater());

  const SearchResult result = search_document(workspace, "d0", {.hits = 1000});
  ASSERT_EQ(result.hits.size(), 1000U);
  for (std::size_t i = 0; i < result.hits.size(); ++i) {
    ASSERT_NEAR(result.hits[i].score, expected[i], 1e-9);
    ASSERT_NEAR(result.hits[i].score, cosine(std::stoul(result.hits[i].id.substr(1))), 1e-9);
  }
}

TEST_F(SearchTest, EveryScriptFindsItsDocumentAndNoEmptyOne) {
  const Workspace workspace = built(input("a.jsonl", R"({"id": "empty", "text": ""}
{"id": "fr", "text": "données fromage"}
{"id": "de", "text": "Größe Haus"}
{"id": "ru", "text": "ёлка снег"}
{"id": "zh", "text": "中国经济"})"),
                                    {.topics = {8}});
  for (const auto& [query, id] : {std::pair{"DONNÉES", "fr"}, {"grösse", "de"}, {"Елками", "ru"}, {"中国", "zh"}}) {
    const SearchResult result = search_text(workspace, query);
    EXPECT_EQ(result.hits.at(0).id, id);
    EXPECT_EQ(std::ranges::count(result.hits, "empty", &Hit::id), 0);
  }
  EXPECT_TRUE(search_document(workspace, "empty").hits.empty());
}

TEST_F(SearchTest, UnknownWordsGiveNoHitsAndAReason) {
  const Workspace workspace = built(input("a.vw", planted_corpus(30, 3)), {.topics = {3}});
  const SearchResult result = search_text(workspace, "zebra quagga");
  EXPECT_TRUE(result.hits.empty());
  EXPECT_THAT(result.message.value_or(""), testing::HasSubstr("none of the query's words"));
  EXPECT_THAT(result.unknown_words, testing::ElementsAre("zebra", "quagga"));
  EXPECT_FALSE(search_text(workspace, "S1W0, zebra").hits.empty());
}

TEST_F(SearchTest, TheSnippetIsThePassageAboutTheQuery) {
  std::string filler;
  for (int i = 0; i < 300; ++i) filler += "bread butter ";
  const Workspace workspace =
      built(input("a.jsonl", fmt::format(R"({{"id": "long", "title": "Menu", "text": "{0} rocket\norbit {0}"}}
{{"text": "bread butter"}}
{{"text": "rocket orbit rocket orbit"}})",
                                         filler)),
            {.topics = {2}});
  const std::vector<Hit> hits = search_text(workspace, "rockets in orbit").hits;
  const auto hit = std::ranges::find(hits, "long", &Hit::id);
  ASSERT_NE(hit, hits.end());
  EXPECT_THAT(hit->snippet, testing::AllOf(testing::HasSubstr("rocket orbit"), testing::StartsWith("…")));
  EXPECT_LT(hit->snippet.size(), 200U);
}

}  // namespace
}  // namespace topicsmith::test
