#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/corpora.h"
#include "topicsmith/formats/tables/stored_fields.h"
#include "topicsmith/search/folding.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith::test {
namespace {

using HitsTest = WorkspaceTest;

TEST(BareWording, KeepsEveryWordAndNumber) {
  EXPECT_EQ(bare_wording("  Rates ROSE, by .5 (not 1,000.25)!\n\"Ёж\" 👍."), "rates rose by .5 (not 1,000.25) ёж 👍");
}

// There are more documents than one piece of a column holds, and each piece meets the values in another order.
TEST_F(HitsTest, ColumnsEqualAScan) {
  constexpr int kCount = 17'000;
  const auto price = [](int d) { return (d * 7919 % 1000) / 4.0; };
  std::string lines;
  for (int d = 0; d < kCount; ++d) {
    const std::string tags = d % 5 == 0 ? "" : fmt::format(R"("A{}", "a{}")", d % 7, d % 11);
    lines += fmt::format(R"({{"text": "{}", "price": {}, "seen": "2024-{:02}-20", "tags": [{}]}})",
                         d % 3 == 0 ? "soup" : "moon", price(d), 1 + d % 12, tags);
    lines += '\n';
  }
  const Workspace workspace = built(input("a.jsonl", lines), {.topics = {1}, .keep_repeats = true});
  const auto expect = [&](std::string_view typed, const auto& passes) {
    std::vector<Condition> conditions;
    for (const std::string_view condition : split(typed)) conditions.push_back(Condition::parse(condition));
    const auto open = workspace.indexed().filters->apply(workspace.indexed(), conditions, {}, {});
    for (int d = 0; d < kCount; ++d) ASSERT_EQ(open->contains(d), passes(d)) << typed << " " << d;
  };
  const auto has = [](int d, int tag) { return d % 5 != 0 && (d % 7 == tag || d % 11 == tag); };
  expect("", [](int /*d*/) { return true; });
  expect("price>=99.5 price<200", [&](int d) { return price(d) >= 99.5 && price(d) < 200; });
  expect("price=7.250", [&](int d) { return price(d) == 7.25; });
  expect("tags=a3 tags=A9", [&](int d) { return has(d, 3) || has(d, 9); });
  expect("tags!=a3 seen>2024-10", [&](int d) { return !has(d, 3) && d % 12 >= 10; });
  expect("id=16999", [](int d) { return d == 16'998; });
}

TEST_F(HitsTest, PassagesAreExactApartAndCoverTheBestPlace) {
  const std::vector<std::string> words{"bread ", "хлеб ", "中国", "😀", ". ", "\n\n", "\f", " ", "butter ", "7 "};
  Random random(1);
  std::vector<std::string> texts(60);
  std::string lines;
  for (std::string& text : texts) {
    const std::size_t kinds = 1 + random.below(words.size());
    const std::size_t first = random.below(words.size());
    const std::size_t size = random.below(1500);
    const std::size_t best = random.below(size + 1);
    for (std::size_t i = 0; i <= size; ++i) {
      if (i == best) text += " zebra quagga ";
      text += random.below(60) == 0 ? " zebra " : words[(first + random.below(kinds)) % words.size()];
    }
    lines += R"({"title": "Notes", "text": )" + json_string(text) + "}\n";
  }
  const Workspace workspace = built(input("a.jsonl", lines), {.topics = {1}, .keep_repeats = true});
  const SearchResult result = search(workspace, {query_record("zebra quagga")}, {.hits = 60, .passages = 5});
  ASSERT_EQ(result.hits.size(), texts.size());
  for (const Hit& hit : result.hits) {
    std::vector<std::string_view> characters;
    for_each_character(texts[std::stoul(hit.id) - 1],
                       [&](std::string_view bytes, std::int32_t /*character*/) { characters.push_back(bytes); });
    std::vector<int> uses(characters.size());
    EXPECT_THAT(hit.matches, testing::ElementsAre("quagga", "zebra"));
    for (const HitPassage& passage : hit.passages) {
      std::string expected;
      for (std::size_t i = passage.begin; i < passage.end; ++i) {
        expected += characters.at(i);
        ASSERT_EQ(++uses[i], 1);
      }
      EXPECT_EQ(passage.text, expected);
      EXPECT_THAT(passage.matches, testing::Contains("zebra"));
      EXPECT_LT(passage.text.size(), 700U);
    }
  }
}

}  // namespace
}  // namespace topicsmith::test
