#include "support/inputs.h"

namespace topicsmith::test {
namespace {

using JsonRecordsTest = InputTest;
using StructuredTest = InputTest;

TEST_F(JsonRecordsTest, FindsTheListOfDocuments) {
  for (const char* json : {
           R"({"count": 2, "data": [{"text": "one"}, {"text": "two"}], "next": null})",
           "{\n \"Hits\": {\"tags\": [1], \"hits\": [\n  {\"text\": \"one\"},\n  {\"text\": \"two\"}\n ]}\n}\n",
           R"({"texts": ["one", "two"]})",
           "{\"data\": [{\"text\": \"one\"}\n, {\"text\": \"two\"}]}",
           R"(const posts = [{"text": "one"}, {"text": "two"}];)",
           R"(callback({"items": [{"text": "one"}, {"text": "two"}]});)",
       }) {
    EXPECT_EQ(read("a", json), "1=one;2=two;") << json;
  }
  EXPECT_THAT(notes_, HasSubstr("read from the list 'items'"));
  EXPECT_THAT(error("a.json", R"({"data": [{"text": "one"}, )"), HasSubstr("cut short"));
}

TEST_F(JsonRecordsTest, FindsAListThatLiesBeyondTheFirstPiece) {
  std::string json = R"({"users": [)";
  for (int i = 0; i < 30; ++i) json += R"({"name": ")" + std::string(10'000, 'x') + "\"},";
  const std::string text(2'000'000, 'y');
  EXPECT_TRUE(read("a.json", json + R"({}], "posts": [{"text": ")" + text + "\"}]}") == "1=" + text + ";");
}

TEST_F(JsonRecordsTest, ADocumentWithListsStaysOne) {
  EXPECT_EQ(read("a.json", R"({"tags": [{"text": "a long tag"}], "text": "one"})"),
            R"(1=one{"tags":[{"text":"a long tag"}]};)");
  EXPECT_THAT(read("a.json",
                   R"({"story": "The canteen was closed for the whole of last week.", "by": [{"name": "Ann Reed"}]})"),
              HasSubstr("1=The canteen"));
}

TEST_F(JsonRecordsTest, ThePathChoosesAmongLists) {
  const std::string json = R"({"train": [{"text": "one"}], "Test": [{"text": "two"}], "none": []})";
  EXPECT_THAT(error("a.json", json), HasSubstr("They are train, Test; name one with ‹records›"));
  EXPECT_EQ(read("a.json", json, {.records = "test"}), "1=two;");
  EXPECT_THAT(error("a.json", json, {.records = "dev"}),
              HasSubstr("nothing at 'dev', which ‹records› names. Its lists are train"));
  EXPECT_THAT(error("a.csv", "text\none", {.records = "dev"}), HasSubstr("‹records› does not apply"));

  const std::string pages =
      "{\"data\": [{\"p\": [{\"text\": \"one\"}]}]}\n{\"data\": null}\n{\"data\": [{\"p\": {\"text\": \"two\"}}]}\n";
  EXPECT_THAT(error("a.jsonl", pages), HasSubstr("‹records=data›"));
  EXPECT_EQ(read("a.jsonl", pages, {.records = "data.p"}), "1=one;2=two;");

  const std::string by_id = R"({"a": {"text": "one two three four"}, "b": {"text": "five six seven eight"}})";
  EXPECT_THAT(error("a.json", by_id), HasSubstr("‹records=*›"));
  EXPECT_EQ(read("a.json", by_id, {.records = "*"}), "a=one two three four;b=five six seven eight;");
}

TEST_F(JsonRecordsTest, JoinsThePiecesOfAText) {
  EXPECT_EQ(read("a.jsonl", R"({"text": ["a ", {"type": "bold", "text": "b"}, "c"]}
{"text": [{"text": "one"}, {"type": "image"}, {"text": "two"}]})"),
            "1=a bc;2=one\ntwo;");
}

TEST_F(JsonRecordsTest, ReachesNestedFieldsByDottedNames) {
  const std::string json =
      R"({"m": {"Key": 7, "on": "2024-03-01", "body": "one two"}, "tags": [{"n": "x"}, {"n": ["y"]}]})";
  EXPECT_THAT(
      read("a.jsonl", json, {.fields = {.text = {"m.body"}, .id = "m.key", .date = "m.on", .modalities = {"tags.n"}}}),
      HasSubstr("7=one two{tags.n/x:1}{tags.n/y:1}"));
  EXPECT_EQ(dates_, std::vector<Date>{2024'03'01});

  std::string lines;
  for (int i = 0; i < 1001; ++i) lines += "{\"kind\": \"t\", \"data\": {\"story\": \"one two three four five\"}}\n";
  EXPECT_THAT(read("a.jsonl", lines), HasSubstr("1001=one two"));
  EXPECT_THAT(notes_, HasSubstr("the prose is read from 'data.story'"));
}

TEST_F(JsonRecordsTest, ReadsWhatOtherProgramsTakeForJson) {
  EXPECT_EQ(
      read("a.jsonl", R"({"id": 123456789012345678901234567890, "text": "x", "n": [-9223372036854775809, 1e999, 5]})"),
      R"(123456789012345678901234567890=x{"n":["-9223372036854775809","1e999",5]};)");
  EXPECT_EQ(read("a.jsonl", R"({"text": "a\ud83d b\ude00 \ud83d\ud83d\ude00 \\ud83d"})"),
            "1=a\uFFFD b\uFFFD \uFFFD😀 \\ud83d;");
  EXPECT_EQ(read("a.jsonl", "{\"text\": \"a\"}\n{\"text\": \"b\", \"n\": 1, \"text\": \"c\"}"), R"(1=a;2=c{"n":1};)");
  EXPECT_THAT(notes_, HasSubstr("line 2: the key 'text' is repeated"));
}

std::string thrice(const std::string& text) { return text + text + text; }

TEST_F(StructuredTest, RefusesAStructureByName) {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"XML", "<?xml version='1.0'?><a>one two</a>"},
           {"XML", thrice("<DOC>\n<TEXT>\nThe canteen is closed.\n</TEXT>\n</DOC>\n")},
           {"XML", thrice("<row id='1' body='one two'/>\n")},
           {"HTML", thrice("<div>\nThe canteen is closed.\n</div>\n")},
           {"a kind of subtitles", thrice("00:00:01,000 --> 00:00:02,000\nHello there.\n\n")},
           {"code", R"([["one", "two"], ["three", "four"]])"},
           {"a vCard", "BEGIN:VCARD\nFN:Ann\nEND:VCARD\n"},
           {"LaTeX", "\\documentclass{article}\nWords"},
           {"code", "// posts\n[\n" + thrice(" {\n  \"text\": \"one\"\n },\n") + "]"},
           {"code", thrice("{'text': 'one two', 'n': None}\n")},
           {"code", "[\n" + thrice(" [\"one\", \"two\"],\n") + "]"},
           {"PubMed", "1. Work. 2010;1:2.\n\nCold coffee.\n\nIt is cold.\n\nPMID: 17\n"},
           {"a list of records", thrice("product/id: B01\nreview/score: 5.0\nreview/text: It is cold and stale.\n\n")},
           {"a list of records", thrice("- id: 1\n  title: Cold coffee\n  text: It is cold and stale.\n")},
           {"a list of records", thrice(".I 1\n.T\ncold coffee\n.W\nit is cold\nand stale\n")},
       }) {
    EXPECT_THAT(error("a.txt", text), HasSubstr("this is " + name)) << text;
    EXPECT_EQ(error("a.txt", text, {.format = InputFormat::kLines}), "no error");
  }
  EXPECT_THAT(error("a.xml", "<a>\n<b>one</b>\n</a>", {.fields = {.text = {"b"}}}), HasSubstr("this is XML"));
}

TEST_F(StructuredTest, ReadsWhatSubtitlesSay) {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.txt",
            "\uFEFF1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>One</i>\r\n\r\n2\r\n00:00:02,000 --> "
            "00:00:03,000\r\n1 < 2\r\n"},
           {"a.vtt",
            "WEBVTT\nKind: captions\n\nNOTE no\n\nintro\n00:01.000 --> 00:02.000 align:start\n \n<v "
            "Ann>One<00:01.500>\n\n"
            "00:02.000 --> 00:03.000\nOne\n1 < 2\n"},
           {"a.sbv", "0:00:01.000,0:00:02.000\nOne\n\n0:00:02.000,0:00:03.000\n1 < 2\n"},
       }) {
    EXPECT_THAT(read(name, text), HasSubstr(name + "=One\n1 < 2{"));
  }
}

TEST_F(StructuredTest, TakesProseForProse) {
  for (const std::string text : {
           "Interviewer: How is the canteen?\nAnn: Cold.\nBo: The soup is stale and the tea is worse.\n",
           "Q: why\nA: because\n",
           "Ann: tea\nBo: no\nAnn: soup\nCy: yes\n",
           "<ann> the canteen is closed\n<bo> again\n",
           "<p>The canteen is <b>closed</b> again.</p>\n",
           "<s> the canteen is closed </s>\n",
           "@ann (the cook) said that 2 + 2 = 4\n",
           "\"Cold\", she said: it was.\n[Laughter]\n",
           "\"Canteen\": it is closed again.\n",
           "From Monday the canteen is closed.\n",
           "10:00 - the canteen opens\n",
           "US stocks fall\nUK pay rises\nEU talks end in a deal\nOil is dear again\n",
       }) {
    EXPECT_THAT(read("a.txt", thrice(text)), testing::StartsWith("1=" + text.substr(0, text.find('\n')) + ";"));
  }
}

}  // namespace
}  // namespace topicsmith::test
