#include "topicsmith/formats/format_table.h"

#include <gmock/gmock.h>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/recognition.h"

namespace topicsmith::test {
namespace {

TEST(FormatTable, NoTwoRowsClaimOneIdNameOrExtension) {
  for (const Format& format : all_formats()) {
    EXPECT_EQ(&format_of(format.id), &format) << format.description;
    for (const std::string_view name : split(format.names)) EXPECT_EQ(parse_input_format(name), format.id) << name;
    for (const std::string_view extension : split(format.extensions)) {
      const Source file = memory_source("a." + std::string(extension), "");
      EXPECT_EQ(format_by_name(file), format.id) << extension;
      EXPECT_EQ(find_document_format(file), nullptr) << extension;
    }
  }
}

TEST(FormatTable, EveryFormatOfDocumentsHasAReader) {
  for (const Format& format : all_formats())
    EXPECT_EQ(format.open == nullptr, format.content == Format::Content::kNoDocuments) << format.description;
}

TEST(FormatTable, ListsOneNameForEachFormat) {
  EXPECT_THAT(input_format_names(), testing::StartsWith("jsonl csv workbook "));
}

TEST(FormatTable, TheSurerSignWins) {
  using enum InputFormat;
  const auto format = [](const std::string& name, const std::string& bytes, std::optional<InputFormat> given = {}) {
    Reading reading{{.format = given}};
    return recognize(memory_source(name, bytes), reading);
  };
  EXPECT_EQ(format("a.csv", "<html><p>a,b"), kText);
  EXPECT_EQ(format("a.csv", R"({"text": "a"})"), kCsv);
  EXPECT_EQ(format("a.mm", R"({"text": "a"})"), kJson);
  EXPECT_EQ(format("docword.a.mm", "d |text a:2"), kMatrixMarket);
  EXPECT_EQ(format("a", "1 0:2\n1 1:3"), kLdaC);
  EXPECT_EQ(format("a.csv", "id,vw_text\nd,d a"), kTopicNet);
  EXPECT_EQ(format("a.csv", "id,vw_text\nd,d a", kCsv), kCsv);
  EXPECT_EQ(format("a", "name: d num_items: 2\n", kVowpalWabbit), kDictionary);
  EXPECT_EQ(format("a.csv", " \n"), std::nullopt);
}

}  // namespace
}  // namespace topicsmith::test
