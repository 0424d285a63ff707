#include "topicsmith/workspace/search.h"

#include <numbers>

#include "support/corpora.h"
#include "support/properties.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/search/cascade.h"
#include "topicsmith/search/shared_runs.h"

namespace topicsmith::test {
namespace {

using SearchTest = WorkspaceTest;

SearchResult search_text(const Workspace& workspace, const std::string& text, const SearchSettings& settings = {}) {
  return search(workspace, {query_record(text)}, settings);
}

void expect_same(const std::vector<ScoredDocument>& found, const std::vector<ScoredDocument>& expected,
                 double tolerance = 0) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    ASSERT_NEAR(found[i].score, expected[i].score, tolerance) << i;
    ASSERT_TRUE(tolerance > 0 || found[i].document == expected[i].document) << i;
  }
}

DocumentSet every_third_barred(std::size_t size) {
  DocumentSet open(size, true);
  for (std::size_t d = 0; d < size; d += 3) open.remove(d);
  return open;
}

RC_GTEST_PROP(Postings, ReadBack, ()) {
  const bool is_whole = *rc::gen::arbitrary<bool>();
  std::vector<Posting> postings;
  std::uint32_t document = 0;
  for (int left = *rc::gen::inRange(0, 400); left > 0; --left) {
    document += *rc::gen::element(0U, 0U, 1U, 300U, 1U << 22);
    postings.push_back(
        {document++, is_whole ? *rc::gen::element(1.F, 2.F, 70000.F) : *rc::gen::element(1.F, 0.25F, 1e12F)});
  }
  const std::vector<char> packed = pack_postings(postings);
  PostingReader reader(as_text(packed), postings.size());
  std::vector<Posting> read;
  for (std::span<const Posting> block; !(block = reader.next()).empty();)
    read.insert(read.end(), block.begin(), block.end());
  RC_ASSERT(read == postings);
}

RC_GTEST_PROP(Ranking, TakesTheBestWithTiesInOrder, (const std::vector<std::uint8_t>& values)) {
  std::vector<float> scores;
  std::vector<std::size_t> expected;
  TopDocuments top(5, 0);
  for (std::size_t d = 0; d < 9 * values.size(); ++d) {
    if (scores.emplace_back(values[d % values.size()] % 20) > 0) expected.push_back(d);
    if (scores[d] > top.floor()) top.offer(d, scores[d]);
  }
  std::ranges::stable_sort(expected, std::greater(), [&](std::size_t d) { return scores[d]; });
  expected.resize(std::min<std::size_t>(5, expected.size()));
  RC_ASSERT(std::ranges::equal(top.take(), expected, {}, &ScoredDocument::document));
}

TEST_F(SearchTest, WordScoresMatchWorkedValues) {
  const Workspace workspace = built(input("a.vw", "d1 a:2 b\nd2 b c\nd3 c"), {.topics = {1}});
  EXPECT_NEAR(search_text(workspace, "a", {.method = SearchMethod::kBm25}).hits.at(0).score,
              std::log(1 + 2.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2)), 1e-6);
  const double a = (1 + std::numbers::ln2) * (1 + std::log(4 / 2.0));
  EXPECT_NEAR(search_text(workspace, "a", {.method = SearchMethod::kTfIdf}).hits.at(0).score,
              a / std::hypot(a, 1 + std::log(4 / 3.0)), 1e-6);
}

/// Leaves out every third document.
std::vector<ScoredDocument> scan_words(const Corpus& documents, const WordIndex& index, WordModel model,
                                       std::span<const TokenCount> weights) {
  std::vector<ScoredDocument> all;
  for (std::size_t d = 0; d < documents.size(); ++d) {
    double score = 0;
    for (const TokenCount& cell : documents[d].counts()) {
      const auto weight = std::ranges::find(weights, cell.token, &TokenCount::token);
      if (weight != weights.end())
        score += double{weight->count} * document_weight(model, cell.count, index.document(d));
    }
    if (score > 0 && d % 3 > 0) all.push_back({d, score});
  }
  return all;
}

TEST_F(SearchTest, ThePrunedWordIndexEqualsAScan) {
  Random random(3);
  std::string text;
  for (int d = 0; d < 17000; ++d) {
    text += fmt::format("\nd{} ", d);
    for (auto left = random.below(d % 9 == 0 ? 60 : 6); left > 0; --left)
      text += fmt::format("w{:.0f}:{} ", std::pow(3000, random.uniform()), d % 50 == 0 ? 0.5 : 1);
  }
  const StoredCorpus corpus = imported(input("a.vw", text));
  PostingPiece::write(folder_.path(), corpus.documents, WordWeights(corpus.vocabulary, corpus.documents.size()), {},
                      /*held=*/5000);
  const WordIndex index({{folder_.path()}, corpus.documents.rows()}, corpus.documents, corpus.vocabulary);
  for (const WordModel model : {WordModel::kBm25, WordModel::kTfIdf}) {
    for (std::size_t asked = 9; asked < 40; asked += 9) {
      const std::vector<TokenCount> weights = index.weights().weigh_query(model, corpus.documents[asked].counts());
      std::vector<ScoredDocument> all = scan_words(corpus.documents, index, model, weights);
      for (const std::size_t count : {20000, 40, 1}) {
        keep_best(all, count);
        expect_same(index.best(model, weights, count, every_third_barred(17000), {}), all);
        expect_same(index.likely_best(model, weights, count, 1e9, every_third_barred(17000), {}), all, 1e-4);
      }
    }
  }
}

TEST(Similarity, MatchesWorkedValues) {
  const std::vector<float> q{0.5, 0.5, 0};
  const std::vector<float> d{0.25, 0.25, 0.5};
  const double js = (std::log(4 / 3.0) + 0.5 * std::log(2 / 3.0) + 0.5 * std::numbers::ln2) / 2;
  for (const auto& [name, value] : {std::pair{"cosine", 0.25 / std::sqrt(0.5 * 0.375)},
                                    {"euclidean", -std::sqrt(0.375)},
                                    {"manhattan", -1.0},
                                    {"hellinger", -std::sqrt(1 - std::sqrt(0.5))},
                                    {"kl", -std::log(0.5 / (0.2475 + 0.01 / 3))},
                                    {"js", -js}}) {
    EXPECT_NEAR(similarity(parse_choice<Similarity>(name), q, d), value, 1e-9) << name;
  }
}

/// By the definition, from every document's vector.
std::vector<ScoredDocument> scan_topics(std::span<const LevelQuery> levels, Similarity measure, std::size_t count,
                                        const DocumentSet& open) {
  std::vector<ScoredDocument> all;
  std::vector<float> shares;
  open.for_each({0, open.size()}, [&](std::size_t document) {
    double sum = 0;
    for (const LevelQuery& level : levels) {
      if (level.index->norms()[document] == 0) return;
      level.index->subject_shares(document, shares);
      sum += similarity(measure, level.shares, shares);
    }
    const double mean = ratio(sum, levels.size());
    if (measure != Similarity::kCosine || mean >= 1e-3) all.push_back({document, mean});
  });
  keep_best(all, count);
  return all;
}

TEST_F(SearchTest, TheTopicIndexAndAnOpenCascadeEqualAScan) {
  const Workspace workspace =
      built(input("a.vw", planted_corpus(17000, 6, 5) + "empty\n"), {.topics = {3, 12}, .passes = 2});
  const IndexedCorpus& indexed = workspace.indexed();
  const DocumentSet open = every_third_barred(17001);
  for (const std::size_t count : {1, 300}) {
    const Query query = indexed.query_of(count % 7);
    const auto finest = indexed.at_levels(query, {1, 2});
    for (const std::string_view name : split("cosine euclidean manhattan hellinger kl js")) {
      const auto measure = parse_choice<Similarity>(name);
      expect_same(search_topics(finest, measure, count, open, {}), scan_topics(finest, measure, count, open));
    }
    std::vector<CascadeStep> steps;
    expect_same(cascade(indexed, query, {.threshold = 0}, count, open, steps, {}),
                scan_topics(indexed.at_levels(query, {0, 2}), Similarity::kCosine, count, open));
  }
}

TEST_F(SearchTest, TheCascadeNarrowsByChildrenAndRefills) {
  const Workspace workspace = built(input("a.vw", planted_corpus(900, 9)), {.topics = {3, 9}});
  const SearchResult result = search(workspace, {.documents = {"d0"}}, {.hits = 5, .method = SearchMethod::kCascade});
  ASSERT_EQ(result.cascade.size(), 2U);
  EXPECT_LT(result.cascade[0].candidates, 600U);
  EXPECT_LT(result.cascade[1].candidates, result.cascade[0].candidates);
  for (const Topic& topic : workspace.model().levels[1].topics) {
    if (topic.id != result.cascade[1].active.at(0)) continue;
    EXPECT_THAT(result.cascade[0].active, testing::Contains(topic.parents.at(0).id));
  }
  for (const Hit& hit : result.hits) EXPECT_EQ(std::stoi(hit.id.substr(1)) % 9, 0);
  const CascadeStep first =
      search(workspace, {.documents = {"d0"}}, {.hits = 5, .method = SearchMethod::kCascade, .threshold = 50})
          .cascade.front();
  EXPECT_EQ(std::pair(first.candidates, first.refilled), std::pair(50UL, 50UL));
}

TEST_F(SearchTest, SharedRunsCountOrderAndDiscountCommonOnes) {
  const StoredCorpus corpus = imported(input("a.vw", "q a b c d\nsame a b c x\nmixed c b a d\nboth a b c d"));
  const std::vector candidates{corpus.documents[1].sequence(), corpus.documents[2].sequence(),
                               corpus.documents[3].sequence()};
  const double common = std::pow(std::log(4 / 2.5) / std::log(4 / 1.5), 4);
  EXPECT_THAT(shared_runs(corpus.documents[0].sequence(), 3, candidates, {}),
              testing::Pointwise(testing::DoubleNear(1e-9), {common / 4, 0.0, (common + 1) / 4}));
}

TEST_F(SearchTest, AutoFindsARareWordAtTheEndOfALongDocument) {
  std::string filler;
  while (filler.size() < 400'000) filler += "bread butter cheese ";
  std::string lines = filler + "zebra\n";
  for (int i = 0; i < 200; ++i) lines += i % 2 == 0 ? "bread butter\n" : "rocket orbit\n";
  const Workspace workspace = built(input("a.txt", lines), {.topics = {2}, .keep_repeats = true});
  const std::vector<Hit> hits = search_text(workspace, "Zebras").hits;
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].id, "1");
  EXPECT_THAT(hits[0].words, testing::ElementsAre("zebra"));
  EXPECT_THAT(hits[0].snippet, testing::EndsWith("zebra"));
  EXPECT_THAT(search_text(workspace, "zebra", {.method = SearchMethod::kTopics}).message.value(),
              testing::HasSubstr("too rare"));
}

TEST(Refine, MovesTowardsAndAway) {
  const Query query{.counts = {{1, 2}, {2, 2}}, .topics = {{0.5, 0.5}}};
  const std::vector<Query> good{{.counts = {{3, 100}}, .topics = {{1, 0}}}};
  const std::vector<Query> bad{{.counts = {{2, 1}, {4, 1}}, .topics = {{0, 1}}}};
  const Query refined = refine(query, good, bad);
  EXPECT_THAT(refined.counts,
              testing::ElementsAre(testing::FieldsAre(1, 2), testing::FieldsAre(2, 1.5), testing::FieldsAre(3, 4)));
  EXPECT_FLOAT_EQ(refined.topics.at(0)[0], 1.5 / 1.75);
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
  EXPECT_TRUE(search(workspace, {.documents = {"empty"}}).hits.empty());
}

TEST_F(SearchTest, UnknownWordsGiveNoHitsAndAReason) {
  const Workspace workspace = built(input("a.vw", planted_corpus(30, 3)), {.topics = {3}});
  for (const std::string_view method : split("auto topics cascade bm25 tfidf")) {
    const SearchResult result = search_text(workspace, "zebra quagga", {.method = parse_choice<SearchMethod>(method)});
    EXPECT_TRUE(result.hits.empty());
    EXPECT_THAT(result.message.value_or(""), testing::HasSubstr("No document has any of the query's words"));
    EXPECT_THAT(result.unknown_words, testing::ElementsAre("zebra", "quagga"));
  }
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
