#include "support/files.h"
#include "support/properties.h"
#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/language.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/text/word_splitter.h"

namespace topicsmith::test {
namespace {

std::string words_of(const std::string& text, bool fast_path = true) {
  std::vector<std::string> words;
  WordSplitter(fast_path).split(text, [&](std::string_view word) { words.emplace_back(word); });
  return join(words, "|");
}

std::string key_of(std::string_view word, std::string_view language = "auto") {
  return Normalizer(language).normalize(word).value_or(Term{"(dropped)"}).key;
}

TEST(WordSplitter, FollowsUnicodeAndSkipsMarkup) {
  EXPECT_EQ(words_of("Don't re-enter the U.S. (_ever_)..."), "Don't|re|enter|the|U.S|ever");
  EXPECT_EQ(words_of("«Ёлка»—données,\u00a0Größe"), "Ёлка|données|Größe");
  EXPECT_EQ(words_of("中国经济发展"), "中国|经济|发展");
  EXPECT_EQ(words_of("see <b>https://a.example/x?y=z here</b> or www.example.org"), "see|here|or");
  EXPECT_EQ(words_of("\"http://a.example\">zebra"), "zebra");
  EXPECT_EQ(words_of("C++ and C# but count++"), "C++|and|C#|but|count");
}

TEST(WordSplitter, KeepsCharactersWholeInTextWithoutSpaces) {
  std::string text = "a";
  while (text.size() < 200'000) text += "яя中";
  std::string joined;
  WordSplitter().split(text, [&](std::string_view word) { joined += word; });
  EXPECT_EQ(joined, text);
}

RC_GTEST_PROP(WordSplitter, TheFastPathFindsWhatIcuFinds, ()) {
  const auto piece = rc::gen::element<std::string>("a", "Z", "7", "я", "Ё", "ѣ", "é", "\u0301", "中", " ", "\n", ".",
                                                   "'", "’", "-", "_", "«", "\u00ad", "<", ">", "+", "#", "😀");
  const std::string text = join(*rc::gen::container<std::vector<std::string>>(piece), "");
  RC_ASSERT(words_of(text, true) == words_of(text, false));
}

RC_GTEST_PROP(Normalizer, TheFastPathGivesWhatIcuGives, ()) {
  const auto letter = rc::gen::element<std::string>("a", "I", "Z", "7", "я", "А", "П", "Р", "Я", "ё", "é");
  const std::string word = join(*rc::gen::container<std::vector<std::string>>(*rc::gen::inRange(1, 5), letter), "");
  Normalizer normalizer(*rc::gen::element<std::string>("auto", "none", "tr"));
  const Term fast = normalizer.normalize(word).value_or(Term());
  const Term plain = normalizer.normalize(word + "\u00ad").value_or(Term());  // which only ICU takes out
  RC_ASSERT(fast.key + " " + fast.form + " " + fast.written == plain.key + " " + plain.form + " " + plain.written);
}

TEST(Normalizer, StemsEnglishAndRussianWithNoOption) {
  EXPECT_EQ(key_of("Launches"), "launch");
  EXPECT_EQ(key_of("NASA’s"), "nasa");
  EXPECT_EQ(key_of("Ракетами"), "ракет");
  for (const char* dropped : {"The", "don’t", "который", "Её", "1987", "x"}) EXPECT_EQ(key_of(dropped), "(dropped)");
  for (const char* kept : {"research", "россия", "水", "x11"}) EXPECT_NE(key_of(kept), "(dropped)");
}

TEST(Normalizer, SpellingsOfOneWordShareAKey) {
  EXPECT_EQ(key_of("ЁЛКА"), key_of("елки"));
  EXPECT_EQ(key_of("за\u0301мок"), key_of("замок"));
  EXPECT_EQ(key_of("donne\u0301es"), key_of("données"));
  EXPECT_EQ(key_of("Größe"), key_of("GRÖSSE"));
  EXPECT_EQ(key_of("ﬁ\u00adnance"), key_of("finance"));
  EXPECT_EQ(Normalizer("auto").normalize("Größe")->form, "größe");
  EXPECT_EQ(Normalizer("auto").normalize("Ёлка")->form, "ёлка");
}

TEST(Normalizer, ALanguageTakesOverItsScript) {
  EXPECT_EQ(key_of("Häusern", "German"), "haus");
  EXPECT_EQ(key_of("und", "de"), "(dropped)");
  EXPECT_EQ(key_of("l'économie", "fr"), key_of("économies", "fr"));
  EXPECT_EQ(Normalizer("fr").normalize("O'Brien")->form, "o'brien");
  EXPECT_EQ(key_of("ракетами", "de"), "ракет");
  EXPECT_EQ(key_of("The", "none"), "the");
  EXPECT_THAT(message_of<UsageError>([] { Normalizer("elvish"); }), testing::HasSubstr("german"));
  for (const Language& language : languages()) EXPECT_GT(split(embedded_stop_words(language.stop_list)).size(), 20U);
}

TEST(Printable, LeavesNothingThatATerminalActsOn) {
  EXPECT_EQ(printable(" a\x1b[2J\r\n\tб\u009b\u202e\xff "), "a [2J б \uFFFD");  // NOLINT(misc-misleading-bidirectional)
}

}  // namespace
}  // namespace topicsmith::test
