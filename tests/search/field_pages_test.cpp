#include "topicsmith/search/field_pages.h"

#include "support/corpora.h"
#include "topicsmith/search/field_codes.h"

namespace topicsmith::test {
namespace {

using FieldPagesTest = WorkspaceTest;

std::string lines_with_fields() {
  std::string lines;
  for (int d = 0; d < 60; ++d) {
    lines += fmt::format(R"({{"text": "rocket orbit", "url": "u{}", "shop": "s{}", "c{}": {})", d, d % 3, d % 25, d);
    if (d % 4 == 1) lines += fmt::format(R"(, "tags": ["a", "b{}", "a"], "user": {{"name": "n{}"}})", d % 7, d % 5);
    if (d % 4 == 2) lines += R"(, "tags": null)";
    if (d % 9 == 0) lines += fmt::format(R"(, "{}": {})", d % 2 == 0 ? "Kind" : "kind", d);
    if (d > 40) lines += fmt::format(R"(, "note": "{}{}")", d, std::string(300, 'x'));
    lines += "}\n";
  }
  return lines;
}

TEST_F(FieldPagesTest, GiveWhatTheJsonOfEachLiveDocumentHas) {
  ImportSettings settings = input("a.jsonl", lines_with_fields());
  settings.input.fields.text = {"text"};
  const StoredCorpus stored = imported(settings);
  const Snapshot snapshot = Snapshot::read(root_);
  const std::filesystem::path folder = folder_.path() / "segment";
  std::filesystem::copy(snapshot.checked_folder(snapshot.part(stored.description.segments[0])), folder);
  write_field_pages(folder, {}, {.least_documents = 1, .group_documents = 16, .group_bytes = 3000});
  const CorpusSegment paged(folder);
  ASSERT_NE(paged.field_pages(), nullptr);
  EXPECT_TRUE(read_field_page(*paged.field_pages(), 0, "shop"));
  EXPECT_FALSE(read_field_page(*paged.field_pages(), 0, "kind"));
  EXPECT_FALSE(read_field_page(*paged.field_pages(), paged.field_pages()->groups.size() - 1, "note"));

  RowMap rows(60);
  rows.add_piece(60);
  rows.remove(std::vector<std::size_t>{0, 17, 77, 119});
  const Corpus corpus({stored.documents.segments()[0], paged}, rows);
  const DocumentFields fields{corpus, stored.vocabulary, true};
  for (const std::string field : {"url", "SHOP", "c7", "tags", "user.name", "user", "Kind", "kind", "note", "none"}) {
    const FieldCodes codes(fields, field, FieldCodes::Own::kLeftOut, {});
    std::map<std::string, std::size_t> uses;
    for (std::size_t d = 0; d < corpus.size(); ++d) {
      std::vector<std::string> values;
      codes.for_each_value(d, [&](std::size_t value) { ++uses[values.emplace_back(codes.value(value))]; });
      ASSERT_EQ(values, fields.values(corpus[d], field)) << field << " of " << d;
    }
    ASSERT_EQ(codes.size(), uses.size()) << field;
    for (std::size_t value = 0; value < codes.size(); ++value) EXPECT_EQ(codes.uses(value), uses[codes.value(value)]);
  }
}

}  // namespace
}  // namespace topicsmith::test
