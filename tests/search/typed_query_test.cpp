#include <fmt/core.h>

#include <set>

#include "support/corpora.h"
#include "support/properties.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/search/accented_words.h"
#include "topicsmith/search/query_syntax.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith::test {
namespace {

std::string read_as(std::string_view text) {
  const std::optional<Clause> query = parse_query(text);
  return query ? wanted_text(*query) + " | " + describe_query(*query) : "plain";
}

TEST(QuerySyntax, IsWhatPeopleKnow) {
  EXPECT_EQ(read_as("machine translation -neural"), "machine translation | Hits must not have neural.");
  EXPECT_EQ(read_as("a NOT b –c"), "a | Hits must not have b or c.");
  EXPECT_EQ(read_as("+a “b c” -\"d e\""), "a b c | Hits must have a and \"b c\", and must not have \"d e\".");
  EXPECT_EQ(read_as("a b OR «c d» OR e"), "a b c d e | Hits must have (b OR \"c d\" OR e).");
  EXPECT_EQ(read_as("(a OR b) AND (c d) NOT (e -f)"),
            "a b c d f | Hits must have (a OR b) and (c OR d), and must not have (e AND NOT f).");
  EXPECT_EQ(read_as("a -£1m －b（c OR d）"), "a c d | Hits must have (c OR d), and must not have £1m or b.");
  EXPECT_EQ(read_as("фильм «Имя»"), "фильм Имя | ");
  EXPECT_EQ(read_as("«Имя»"), "Имя | Hits must have \"Имя\".");
  EXPECT_EQ(read_as("transl*, x"), "transl* x | transl* is any word that starts so.");
  EXPECT_EQ(read_as("研究“神经网络”"), "研究 神经网络 | Hits must have \"神经网络\".");
}

TEST(QuerySyntax, LeavesOtherSignsAsText) {
  for (const std::string text : {"state-of-the-art C++", "a --force b", "5\" or 3\" disk", "\"open", "f(x) or not",
                                 "OR a AND", "at -80 or +5", "THE COUNCIL DOES NOT AGREE"})
    EXPECT_EQ(read_as(text), text + " | ");
  EXPECT_EQ(read_as("a - b -> (c) \"\" + *"), "a b c | ");
  EXPECT_EQ(read_as("one -line\nand another"), "plain");
  std::string page;
  for (int i = 0; i < 33; ++i) page += "word ";
  EXPECT_EQ(read_as(page), "plain");
  EXPECT_NE(read_as('"' + page + '"'), "plain");
}

class TypedSearchTest : public WorkspaceTest {
 protected:
  void build_from(const std::string& name, const std::string& text) {
    build(root_, input(name, text), {.topics = {2}});
    workspace_.emplace(root_);
  }

  SearchResult typed(std::string_view text, std::size_t hits = 1000, SearchMethod method = SearchMethod::kAuto) {
    SearchRequest request;
    request.set_text(text);
    return search(workspace_.value(), request, {.hits = hits, .method = method, .explain = false});
  }

  std::set<std::string> found(std::string_view text, std::size_t hits = 1000,
                              SearchMethod method = SearchMethod::kAuto) {
    std::set<std::string> ids;
    for (const Hit& hit : typed(text, hits, method).hits) ids.insert(hit.id);
    return ids;
  }

  std::string listed(std::string_view text, SearchMethod method = SearchMethod::kBm25) {
    const std::set<std::string> ids = found(text, 1000, method);
    return join(std::vector(ids.begin(), ids.end()), " ");
  }

  std::optional<Workspace> workspace_;
};

TEST_F(TypedSearchTest, LettersNumbersCodesAcronymsAndEmojiComeFirst) {
  const std::vector<std::string_view> subjects = split(
      "vitamin D|vitamin C|vitamin A|IL-17|IL-2|type 2 diabetes|type 1 diabetes|error 404|error 500|WHO|IT|AIDS|"
      "hearing aid|🔥|😀|coding in Go|coding in C++|coding in C|витамин В|витамин С|example.org/help",
      "|");
  std::string rows = "id,text\n";
  const std::vector<std::string_view> fillers = split("survey cohort report method trial sample panel");
  for (std::size_t i = 0; i < 3 * subjects.size(); ++i) {
    rows += fmt::format("{}.{},It is a note for those who read about {} and the {} of a {}.\n", i / 3, i % 3,
                        subjects[i / 3], fillers[i % 7], fillers[i % 5]);
  }
  build_from("a.csv", rows);
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const std::set expected{fmt::format("{}.0", i), fmt::format("{}.1", i), fmt::format("{}.2", i)};
    EXPECT_EQ(found(subjects[i], 3), expected) << subjects[i];
    EXPECT_EQ(found(subjects[i], 3, SearchMethod::kBm25), expected) << subjects[i];
  }
  EXPECT_EQ(found("vitamin a", 3), found("vitamin A", 3));
  EXPECT_EQ(found("coding in go", 3), found("coding in Go", 3));
  EXPECT_EQ(found("IL17", 3), found("IL-17", 3));
  EXPECT_EQ(listed("+WHO"), "9.0 9.1 9.2");
}

constexpr std::string_view kPapers =
    "id,title,text\n"
    "a,Neural translation,Machine translation with neural networks.\n"
    "b,Rules,Machine translations by rules; sentiment analysis too.\n"
    "c,Robots,Robots are learning from demonstration.\n"
    "d,Robots learning,From demonstration to skill: learning by demonstration.\n"
    "e,Short,Text summarization of news in color.\n"
    "f,Shorter,Summarization of news and sentiment.\n"
    "g,Shortest,Text summarisation of news in colour.\n"
    "h,Поиск,Машинное обучение и анализ тональности.\n";

TEST_F(TypedSearchTest, ExclusionsAndPhrasesHold) {
  build_from("a.csv", std::string(kPapers));
  for (const std::string_view text :
       {"machine translation -neural", "machine translation NOT neural", "machine -network"}) {
    EXPECT_FALSE(found(text).contains("a"));
    EXPECT_EQ(found(text, 1), std::set<std::string>{"b"});
  }
  for (const SearchMethod method : {SearchMethod::kAuto, SearchMethod::kBm25, SearchMethod::kTfIdf})
    EXPECT_EQ(listed("\"learning from demonstration\"", method), "c");
  EXPECT_EQ(listed("\"machine translation\""), "a");
  EXPECT_EQ(listed("\"machine transl*\""), "a b");
  EXPECT_EQ(listed("summar*"), "e f g");
  EXPECT_EQ(listed("news +sentiment"), "b f");
  EXPECT_EQ(listed("rules OR skills"), "b d");
  EXPECT_EQ(listed("\"in\""), "e g");
  EXPECT_EQ(typed("\"demonstration learning from\"").message,
            "No document has the phrase \"demonstration learning from\".");
  EXPECT_TRUE(typed("-neural").message.value().starts_with("The query only says what to leave out"));

  const SearchResult plain = search(*workspace_, {query_record("\"machine rules\" -neural")});
  EXPECT_EQ((std::set{plain.hits.at(0).id, plain.hits.at(1).id}), (std::set<std::string>{"a", "b"}));
  EXPECT_FALSE(plain.reading.syntax);
}

TEST_F(TypedSearchTest, SlipsAreCorrectedAndSpellingsMeet) {
  build_from("a.csv", std::string(kPapers));
  const SearchResult slipped = typed("sentimant analisys");
  EXPECT_EQ(slipped.hits.at(0).id, "b");
  ASSERT_EQ(slipped.reading.corrections.size(), 2);
  EXPECT_EQ(slipped.reading.corrections[1].used, "analysis");
  EXPECT_TRUE(slipped.reading.text.starts_with("No document has 'sentimant', so it was read as 'sentiment';"));
  EXPECT_EQ(listed("+обучнеие"), "h");
  EXPECT_EQ(listed("\"sentimant\""), "");
  EXPECT_EQ(listed("machine -nueral"), "a b");
  EXPECT_TRUE(typed("mews RULS").reading.corrections.empty());

  const SearchResult british = typed("summarisation");
  const SearchResult american = typed("summarization");
  EXPECT_TRUE(std::ranges::equal(british.hits, american.hits, {}, &Hit::score, &Hit::score));
  EXPECT_EQ(listed("summarisation"), "e f g");
  EXPECT_EQ(listed("summarise"), "e f g");
  EXPECT_EQ(listed("news -colour"), "f");
}

TEST_F(TypedSearchTest, WordsMeetHoweverTheyAreWritten) {
  std::string rows =
      "id,text\na,The U.S. economy\nb,The US economy\nc,Japan's economy\nd,OIL UP: oil and oil and oil\ne,oil sold\n"
      "f,A DVD or DVD sold\ng,DVDs sold\nh,1000 in a café\ni,\"1,000 in case of a case\"\nj,考研热潮\nk,A "
      "governess\nl,";
  for (int i = 0; i < 9; ++i) rows += "government ";
  build_from("a.csv", rows);
  EXPECT_EQ(listed("+U.S."), "a b");
  EXPECT_EQ(listed("economy -US"), "c");
  EXPECT_EQ(listed("sold -OIL"), "f g");
  EXPECT_EQ(listed("sold -DVD"), "e");
  EXPECT_EQ(listed("1000"), "h i");
  EXPECT_EQ(listed("cafe"), "h");
  EXPECT_EQ(listed("热"), "j");
  EXPECT_EQ(listed("goverment"), "l");
  EXPECT_EQ(typed("\"‹doc› x\"").message, "No document has the phrase \"'doc' x\".");
}

TEST_F(TypedSearchTest, AWordWithoutAccentsFindsThoseWithThem) {
  build_from("a.csv",
             "id,text\na,The banks of Zurich are open\nb,The lake of Zürich is cold\nc,The trams of Zürich are late\n"
             "d,The grave of Dvořák is here\ne,The mills of Łódź are shut\nf,The poems of Nguyễn are long\n"
             "g,На реке был сильный прибой\nh,На море бывают прибои\n");
  EXPECT_EQ(listed("Zurich"), "a b c");
  EXPECT_EQ(found("Zurich", 1, SearchMethod::kBm25), std::set<std::string>{"a"});
  EXPECT_EQ(listed("+Zurich", SearchMethod::kAuto), "a b c");
  EXPECT_EQ(listed("trams mills -Zurich"), "e");
  EXPECT_EQ(listed("Dvorak"), "d");
  EXPECT_EQ(listed("Lodz"), "e");
  EXPECT_EQ(listed("Nguyen"), "f");

  EXPECT_EQ(listed("Zürich"), "b c");
  EXPECT_EQ(listed("\"Zurich\""), "a");
  EXPECT_EQ(search(*workspace_, {query_record("Zurich")}, {.method = SearchMethod::kBm25}).hits.size(), 1);
  EXPECT_TRUE(accented_words(workspace_->indexed().text->get({}), "прибои").empty());
}

TEST_F(TypedSearchTest, TheDocumentsWithTheOnlyWordComeFirst) {
  std::string rows = "id,text\nfar,bread soup garlic cheese onion pepper salt butter flour yeast oven Helsinki\n";
  for (int i = 0; i < 40; ++i) {
    rows += fmt::format("s{},{} sprint medal race track lane{}\n", i, i < 3 ? "Helsinki Helsinki" : "", i);
    rows += fmt::format("f{},bread soup garlic cheese onion dish{}\n", i, i);
  }
  build_from("a.csv", rows);
  EXPECT_EQ(found("Helsinki", 4), (std::set<std::string>{"far", "s0", "s1", "s2"}));
}

TEST_F(TypedSearchTest, ASlipIsReadInItsContext) {
  build_from("a.csv", "id,text\na,Apple Pay works\nb,able to top up\nc,not able to send\nd,able seaman\n");
  EXPECT_EQ(typed("aple pay").reading.corrections.at(0).used, "apple");
  EXPECT_EQ(typed("aple").reading.corrections.at(0).used, "able");
}

TEST_F(TypedSearchTest, ReadyMadeTokensTakeTheSyntaxToo) {
  build_from("a.vw", "a |text cat dog cat\nb |text dog cat bird\nc |text cattle bird bird\nd |text dog bird");
  EXPECT_EQ(listed("dog -bird"), "a");
  EXPECT_EQ(listed("\"cat dog\""), "a");
  EXPECT_EQ(listed("cat*"), "a b c");
}

// The reference knows nothing of the library: a text is its words between spaces.
TEST_F(TypedSearchTest, RandomQueriesEqualAScan) {
  const std::vector<std::string_view> words = split("cat dog bird fish the of 7 x 🔥");
  Random random(5);
  const auto some_words = [&](std::size_t count) {
    std::string text = " ";
    while (count-- > 0) text.append(words[random.next() % words.size()]).append(" ");
    return text;
  };
  std::vector<std::string> texts;
  std::string rows = "id,text\n";
  for (int d = 0; d < 300; ++d)
    rows += fmt::format("{},{}\n", d, texts.emplace_back(some_words(1 + random.next() % 12)));
  build_from("a.csv", rows);

  std::size_t total = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const std::string first = some_words(1 + random.next() % 3);
    const std::string second = trial % 3 == 0 ? some_words(2) : first;
    const std::string barred = some_words(1 + random.next() % 2);
    const std::string word = some_words(1);
    std::set<std::string> expected;
    for (std::size_t d = 0; d < texts.size(); ++d) {
      const auto has = [&](const std::string& phrase) { return texts[d].find(phrase) != std::string::npos; };
      if ((has(first) || has(second)) && !has(barred) && (trial % 2 == 0 || !has(word)))
        expected.insert(std::to_string(d));
    }
    const std::string query = fmt::format(R"("{}"{} -"{}" {}{})", first, trial % 3 == 0 ? " OR \"" + second + '"' : "",
                                          barred, trial % 2 == 0 ? "" : "NOT ", trim(word));
    ASSERT_EQ(found(query, 1000, trial % 5 == 0 ? SearchMethod::kBm25 : SearchMethod::kAuto), expected) << query;
    total += expected.size();
  }
  EXPECT_GT(total, 3000);
}

TEST_F(TypedSearchTest, NoQueryIsAnError) {
  build_from("a.csv", std::string(kPapers));
  std::vector<std::string_view> pieces = split(
      "\"|(|)|-|+|*|OR|AND|NOT| | |\t|news|robtos|IL17|colour|“|«|–|\xFF|\xD0|🔥|\u200D|神|'|.|\\|\x1B[1m|‹|é", "|");
  pieces.emplace_back("\0", 1);
  Random random(7);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text;
    for (std::size_t left = random.next() % 12; left > 0; --left) text += pieces[random.next() % pieces.size()];
    const SearchResult result = typed(text);
    ASSERT_TRUE(!result.hits.empty() || result.message) << text;
  }
  EXPECT_EQ(found(std::string(3000, '(') + "skill", 1), std::set<std::string>{"d"});
}

}  // namespace
}  // namespace topicsmith::test
