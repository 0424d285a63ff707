#include "topicsmith/formats/input.h"

#include <fmt/core.h>
#include <zlib.h>

#include "support/files.h"
#include "topicsmith/formats/csv_writer.h"

namespace topicsmith::test {
namespace {

using testing::HasSubstr;

class InputTest : public testing::Test {
 protected:
  /// Each record as "id=text{modality/token:weight}fields".
  std::string read(const std::string& name, const std::string& bytes, InputOptions options = {}) {
    options.paths = {folder_.write(name, bytes)};
    Input input(options, {});
    std::string shown;
    while (const auto record = input.next()) {
      shown += record->id + "=" + (record->is_prose ? record->text : "");
      for (const GivenToken& token : record->tokens) {
        shown += fmt::format("{{{}/{}:{}}}", record->modalities[token.modality], token.text, token.weight);
      }
      shown += record->fields + ";";
    }
    return shown;
  }

  std::string error(const std::string& name, const std::string& bytes, const InputOptions& options = {}) {
    return message_of<InputError>([&] { read(name, bytes, options); });
  }

  std::string gzip(const std::string& bytes) {
    gzFile file = gzopen((folder_ / "packed").c_str(), "wb");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
    return read_file(folder_ / "packed");
  }

  TemporaryFolder folder_;
};

TEST_F(InputTest, ReadsJsonFieldsByTheirRoles) {
  EXPECT_EQ(read("a.jsonl", R"({"id": 7, "title": "T", "text": "x\ny", "n": [1, {"k": null}]}
{"text": null}
{"id": 9.0, "text": ["p", "q"]})"),
            "7=T\nx\ny{\"n\":[1,{\"k\":null}]};2=;9=p\nq;");
  EXPECT_EQ(read("a.jsonl", R"({"key": "k", "b": "B", "a": "A", "tags": ["12:30", " a|b ", 5]})",
                 {.fields = {{"a", "b", "a"}, "key", {"tags", "tags"}}}),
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
              testing::AllOf(HasSubstr("a.jsonl, line 3: these bytes are not"), HasSubstr("--encoding")));
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": "), HasSubstr("line 3: the JSON object does not end"));
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": NaN}"), HasSubstr("null for NaN"));
  EXPECT_THAT(error("a.jsonl", good + "{\"text\": {}}"), HasSubstr("line 3: field 'text' holds an object"));
  EXPECT_THAT(error("a.jsonl", good + good), testing::ContainsRegex("line 3: the id 'a' .*a.jsonl, line 1"));
  EXPECT_THAT(error("a.jsonl", R"({"title": "x", "body": "y"})"), HasSubstr("title, body; name the prose with --text"));
  EXPECT_THAT(error("a.jsonl", "\n"), HasSubstr("no documents"));
  EXPECT_THAT(error("a.txt", "We met at 10:30 today."), HasSubstr("--format vw"));
  EXPECT_THAT(error("notes.txt", "We met in Room:12 today."), HasSubstr("--format vw"));
  EXPECT_THAT(error("vw_reviews.csv", "id,text"), HasSubstr("--format vw"));
  EXPECT_THAT(error("a.vw", "d1 a\rd2 b\r"), HasSubstr("carriage return"));
}

TEST_F(InputTest, RefusesCutOrAlteredGzip) {
  std::string packed = gzip("d1 a b c\nd2 d e f\n");
  EXPECT_THAT(error("a.vw.gz", packed.substr(0, packed.size() - 5)), HasSubstr("cut short or damaged"));
  EXPECT_THAT(error("a.vw.gz", packed + "d3 g\n"), HasSubstr("cut short or damaged"));
  packed[packed.size() - 6] ^= 1;
  EXPECT_THAT(error("a.vw.gz", packed), HasSubstr("cut short or damaged"));
}

TEST_F(InputTest, ReadsVowpalWabbit) {
  EXPECT_EQ(read("a.txt", "p1 The:2 a|b\t|shop:2 10:30 zero:0 | x\r\np2\n y\np1 z"),
            "p1={@default_class/The:2}{@default_class/a|b:1}{shop/10:60}{@default_class/x:1};p2=;"
            "3={@default_class/y:1};p1#4={@default_class/z:1};");
  for (const char* bad : {":x", "x:", "x:y", "10:30:2", "x:-1", "x:nan", "x:1e13"}) {
    EXPECT_THAT(error("a.vw", std::string("d1 a\nd2 ") + bad), HasSubstr(fmt::format("line 2: '{}'", bad)));
  }
  EXPECT_THAT(error("a.vw", "|text a b"), HasSubstr("id must come first"));
}

TEST(CsvText, QuotesAndDisarms) {
  CsvText csv;
  csv.cell("a,\"b\"\n").cell("=x").inert_cell(" =SUM(1,2)").inert_cell("a=b").numbers(std::vector{0.1F, 0.F}).end_row();
  EXPECT_EQ(csv.text(), "\"a,\"\"b\"\"\n\",=x,\"'=SUM(1,2)\",a=b,0.1,0\n");
}

}  // namespace
}  // namespace topicsmith::test
