#include "fuzz/targets.h"
#include "support/inputs.h"
#include "support/properties.h"
#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/tables/stored_fields.h"

namespace topicsmith::test {
namespace {

TEST_F(InputTest, ReadsJsonFieldsByTheirRoles) {
  EXPECT_EQ(read("a.jsonl", R"({"id": 7, "title": "T", "text": "x\ny", "n": [1, {"k": null}]}
{"text": null}
{"id": 9.0, "text": ["p", "q"]})"),
            "7=T\nx\ny{\"n\":[1,{\"k\":null}]};2=;9=p\nq;");
  EXPECT_EQ(read("a.jsonl", R"({"key": "k", "b": "B", "a": "A", "tags": ["12:30", " a|b ", 5]})",
                 {.fields = {{"a", "B", "a"}, "key", {}, {"tags", "tags"}}}),
            R"(k=A
B{tags/12:30:1}{tags/a|b:1}{tags/5:1}{"tags":["12:30"," a|b ",5]};)");
}

TEST_F(InputTest, GivesOneResultHoweverTheFileWasSaved) {
  const std::string line = R"({"id": "a", "text": "ёж"})";
  std::string utf16 = "\xFF\xFE";
  for (const char16_t unit : std::u16string(uR"({"id": "a", "text": "ёж"})")) {
    utf16 += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  }
  for (const std::string& bytes :
       {line, line + "\n", "\uFEFF" + line + "\r\n", "\n \r\n" + line + "\n\n", gzip(line),
        gzip(line) + std::string(9, '\0'), gzip(line.substr(0, 22)) + gzip(line.substr(22)), utf16}) {
    EXPECT_EQ(read("any-name", bytes), "a=ёж;");
  }
  EXPECT_EQ(read("a.jsonl", "{\"id\": \"a\", \"text\": \"\xB8\xE6\"}", {.encoding = "cp1251"}), "a=ёж;");
}

TEST_F(InputTest, ReadsLinesLongerThanItsBuffer) {
  std::string text = "x";
  while (text.size() < 900'000) text += "я中";
  EXPECT_EQ(read("a.jsonl", gzip(R"({"text": ")" + text + "\"}")), "1=" + text + ";");
  EXPECT_EQ(read("a.jsonl", R"({"text": ")" + text + "\"}\n" + R"({"text": "z"})"), "1=" + text + ";2=z;");
}

TEST_F(InputTest, NamesTheFileLineAndCause) {
  const std::string good = "{\"id\": \"a\", \"text\": \"x\"}\n\n";
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": \"caf\xE9\"}\n"),
              testing::AllOf(HasSubstr("a.jsonl, line 3: these bytes are not"), HasSubstr("‹encoding›")));
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": "), HasSubstr("line 3: the JSON object does not end"));
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": nope}"), HasSubstr("invalid JSON"));
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": {}}"), HasSubstr("line 3: field 'text' holds an object"));
  EXPECT_THAT(error("a.jsonl", good + good), testing::ContainsRegex("line 3: the id 'a' .*a.jsonl, line 1"));
  EXPECT_THAT(error("a.jsonl", R"({"title": "x", "other": "y"})"),
              HasSubstr("title, other; name one or more with ‹text›"));
  EXPECT_THAT(error("a.jsonl", "\n"), HasSubstr("no documents"));
  EXPECT_THAT(error("a.vw", "d0 a\nd1 a\rd2 b\r"), HasSubstr("carriage return"));
}

TEST_F(InputTest, RefusesCutOrAlteredGzip) {
  std::string packed = gzip("d1 a b c\nd2 d e f\n");
  EXPECT_THAT(error("a.vw.gz", packed.substr(0, packed.size() - 5)), HasSubstr("cut short or damaged"));
  EXPECT_THAT(error("a.vw.gz", packed + "d3 g\n"), HasSubstr("cut short or damaged"));
  packed[packed.size() - 6] ^= 1;
  EXPECT_THAT(error("a.vw.gz", packed), HasSubstr("cut short or damaged"));
}

TEST_F(InputTest, ReadsJsonInAnyLayout) {
  for (const char* json :
       {R"([{"id": "a", "text": "x]\"}"}, {"ID": "b", "Text": "y", "n": NaN}])",
        "\n[\n {\n  \"id\": \"a\", \"text\": \"x]\\\"}\"\n },\n {\"id\": \"b\", \"text\": \"y\", \"n\": null}\n]\n",
        "{\n\"id\": \"a\", \"text\": \"x]\\\"}\"\n}\n{\n\"id\": \"b\", \"text\": \"y\", \"n\": null}"}) {
    EXPECT_EQ(read("a", json), R"(a=x]"};b=y{"n":null};)");
  }
  EXPECT_EQ(read("a.json", R"(["x", "y"])"), "1=x;2=y;");
  EXPECT_THAT(error("a.json", "[{\"text\": \"x\"},\n"), HasSubstr("array does not end"));
  EXPECT_THAT(error("a.json", "[{\"text\": \"x\"},\n\n{\"text\" 1}]"), HasSubstr("line 3: invalid JSON"));
  EXPECT_THAT(error("a.json", R"({"text": {"0": "x"}})"), HasSubstr("orient='records'"));
  EXPECT_THAT(error("a.json", "[{\"a\":" + std::string(5000, '[')), HasSubstr("nested more than 1,024"));
}

RC_GTEST_FIXTURE_PROP(InputTest, JsonArraysReadBack, ()) {
  const auto texts = *rc::gen::nonEmpty(
      rc::gen::container<std::vector<std::string>>(text_of({"a", "\"", "\\", "]", "}", "{", ",", "\n", "я", "NaN"})));
  std::string json;
  std::string expected;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    json += fmt::format("{}{{\"text\": {}}}", i == 0 ? "[" : ",\n", json_string(texts[i]));
    expected += fmt::format("{}={};", i + 1, texts[i]);
  }
  RC_ASSERT(read("a.json", json + "]") == expected);
}

TEST_F(InputTest, ReadsOneDocumentALine) {
  EXPECT_EQ(read("a.txt", "We met at 10:30, in Room:12 today.\r\n\r\n[Then] we left, all of us\r\n\r\n \r\n"),
            "1=We met at 10:30, in Room:12 today.;2=;3=[Then] we left, all of us;");
  EXPECT_THAT(notes_, HasSubstr("‹format=text›"));
  EXPECT_EQ(read("a.txt", "one\rtwo\r"), "1=one;2=two;");
  EXPECT_EQ(read("a.txt", "d1\tx\tThe first text\nd2\tx y\tsecond\nd3\tx\tthird"),
            R"(d1=The first text{"label":"x"};d2=second{"label":"x y"};d3=third{"label":"x"};)");
  EXPECT_EQ(read("a.txt", "d1 x some text", {.format = InputFormat::kMallet}), R"(d1=some text{"label":"x"};)");
  EXPECT_THAT(error("a.txt", "some text", {.zero_based = true}), HasSubstr("‹zero_based=true› does not apply"));
}

TEST_F(InputTest, SaysHowToConvertWhatItCannotRead) {
  EXPECT_THAT(error("a.txt", "{\\rtf1"), HasSubstr("--convert-to docx"));
  EXPECT_THAT(error("a", "PAR1\x15"), HasSubstr("read_parquet"));
  EXPECT_THAT(error("a.model", "\x80\x04"), HasSubstr("would run the code"));
}

TEST_F(InputTest, AShortFirstRowIsNotDroppedAsATitle) {
  EXPECT_THAT(
      error("a.csv", "a,rockets\nb,bread and soup in the oven,x\nc,the orbit of the moon,y\nd,a goal in the match,z\n"),
      HasSubstr("‹header=false›"));
}

TEST(Markup, KeepsWhatAReaderSees) {
  const Page page = read_html(
      "<title>A &amp; B</title><style>p {}</style><nav>Home</nav><h1>Head</h1><p class=x>One <b>t</b>wo\n"
      "a < b<br>caf&eacute;</p><script>if (a<b) w('</div>')</script><!-- no --><div>ё</div></html>end",
      {});
  EXPECT_EQ(page.title, "A & B");
  EXPECT_EQ(page.text, "Head\n\nOne two a < b\ncafé\n\nё\n\nend");
  EXPECT_EQ(read_html("<NAV class=top>Home<p>Body", {}).text, "Home\n\nBody");
  const Page notes = read_markdown("# Head\n\nSee *the* [page](docs/page.md).\n", {});
  EXPECT_EQ(notes.title + "|" + notes.text, "Head|See the page.");
  EXPECT_EQ(read_markdown("---\nlayout: post\ntitle: \"T\"\n---\nBody", {}).title, "T");
  std::string deep;
  for (int i = 0; i < 11'000; ++i) deep += "<div>";
  EXPECT_THAT(message_of<InputError>([&] { read_html(deep, {}); }), HasSubstr("nested more than 10,000"));
}

TEST_F(InputTest, SplitsAtSentencesIntoPassagesThatKnowTheirDocument) {
  EXPECT_EQ(read("a.jsonl", R"({"id": "a", "title": "T", "text": "A b c d e f g. \"H i j k l.\""})", {.split = 6}),
            "a#1=T\nA b c d e f g.{\"document_id\":\"a\",\"passage\":1};a#2=T\n\"H i j k "
            "l.\"{\"document_id\":\"a\",\"passage\":2};");
}

RC_GTEST_PROP(Passages, LoseNothingAndKeepNearTheirSize, ()) {
  const std::string text = *rc::gen::scale(10, text_of({"word ", "end. ", "\n\n", "ёж ", "(", "中国"}));
  WordSplitter splitter;
  std::string joined;
  for (const std::string_view passage : cut_passages(text, 6, splitter)) {
    RC_ASSERT(std::ranges::count(passage, ' ') <= 12);
    joined += passage;
  }
  RC_ASSERT(joined == text);
}

TEST(FuzzTargets, SurviveAlteredSeeds) {
  Random random(1);
  for (const auto& [name, target] : fuzz::targets()) {
    for (const std::string& seed : target.seeds) {
      for (int round = 0; round < 20; ++round) {
        std::string bytes = seed.substr(0, round % 4 == 3 ? 1 + random.below(seed.size()) : seed.size());
        if (round > 0) bytes[random.below(bytes.size())] = seed[random.below(seed.size())];
        EXPECT_NO_THROW(target.run(bytes)) << name;
      }
    }
  }
}

}  // namespace
}  // namespace topicsmith::test
