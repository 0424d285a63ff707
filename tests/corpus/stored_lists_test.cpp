#include "support/corpora.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/base/number_codes.h"
#include "topicsmith/base/scratch.h"

namespace topicsmith::test {
namespace {

using StoredListsTest = WorkspaceTest;

TEST(NumberCodes, GiveBackEveryWidthAndLength) {
  Random random(1);
  for (unsigned width = 0; width <= 32; ++width) {
    for (std::size_t count = 0; count < 80; ++count) {
      std::vector<std::uint32_t> numbers(count);
      for (std::uint32_t& number : numbers)
        number = static_cast<std::uint32_t>(random.below(std::uint64_t{1} << width));
      std::string bytes;
      put_number(std::uint64_t{1} << (2 * width % 64), bytes);
      put_packed(count, [&](std::size_t i) { return numbers[i]; }, bytes);
      const std::vector<char> exact(bytes.begin(), bytes.end());  // so that a sanitizer sees a load past the end
      CodeReader reader({exact.data(), exact.size()});
      ASSERT_EQ(reader.number(), std::uint64_t{1} << (2 * width % 64));
      std::vector<std::uint32_t> read(count, 7);
      reader.packed(count, [&](std::size_t i, std::uint32_t number) { read[i] = number; });
      ASSERT_EQ(read, numbers);
      ASSERT_TRUE(reader.empty());
    }
  }
  EXPECT_THROW(CodeReader("\x09z").packed(1, [](std::size_t, std::uint32_t) {}), DamageError);
}

template <class T>
void expect_stored(const std::filesystem::path& path, const std::vector<std::vector<T>>& rows) {
  TokenListWriter<T> writer(path);
  for (const std::vector<T>& row : rows) writer.add(row);
  writer.finish();
  const TokenList<T> list(path);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<T> read = list[row];
    EXPECT_EQ(list.length(row), rows[row].size());
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(read)), std::as_bytes(std::span(rows[row])))) << row;
  }
}

TEST_F(StoredListsTest, TokenRowsComeBackBitForBit) {
  expect_stored<TokenId>(folder_.path() / "ids", {{}, {0}, {5, 0x7FFFFFFF, 0}});
  expect_stored<Span>(folder_.path() / "spans", {{{0, 0}, {0, 0}}, {}, {{9, 3}}, {{4, 2}, {7, 300}, {0, 0}, {5, 9}}});
  expect_stored<TokenCount>(folder_.path() / "counts",
                            {{{3, 1}, {0, 1}}, {{1, 16777215}, {2, 2}}, {}, {{1, 0.5F}, {9, 1}}, {{4, 1e12F}}});
}

TEST_F(StoredListsTest, TextsComeBackInAnyOrderFromTwoLists) {
  Random random(2);
  std::array<std::vector<std::string>, 2> rows;
  std::vector<TextList> lists;
  for (std::vector<std::string>& own : rows) {
    const std::filesystem::path path = folder_.path() / std::to_string(lists.size());
    TextListWriter writer(path);
    for (const std::uint64_t longest : {3000, 1, 150'000, 40}) {
      TextBatch batch;
      for (int row = 0; row < 10; ++row) {
        std::string& text = own.emplace_back(random.below(longest), ' ');
        for (char& letter : text) letter = static_cast<char>('a' + random.below(4));
        batch.add(text);
      }
      batch.compress();
      writer.add(batch);
    }
    writer.finish();
    lists.emplace_back(path);
  }
  for (std::size_t i = 0; i < 300; ++i) {
    const std::size_t row = random.below(40);
    const std::string& text = rows.at(i % 2)[row];
    ASSERT_TRUE(lists[i % 2][row] == text);
    ASSERT_TRUE(lists[i % 2].prefix(row, text.size() / 2) == text.substr(0, text.size() / 2));
  }
  EXPECT_LT(std::filesystem::file_size(folder_.path() / "0.zst"), 600'000U);
}

TEST_F(StoredListsTest, AnIdIsFoundInItsSegmentUnlessItWasRemoved) {
  const CorpusSegment segment = imported(input("a.vw", planted_corpus(50, 2, 1))).documents.segments()[0];
  RowMap rows(50);
  rows.remove(std::vector<std::size_t>{3});
  const Corpus corpus({segment, segment}, rows);
  for (std::size_t row = 0; row < 50; ++row) {
    const std::string_view id = Document(segment, row).id();
    EXPECT_EQ(corpus.find(id, 49), 49 + row);
    EXPECT_EQ(corpus.find(id), row == 3 ? 52 : row - (row > 3 ? 1 : 0));
  }
  EXPECT_FALSE(corpus.find("none"));
  EXPECT_EQ(corpus.subset({9, 1}).find(corpus[1].id()), 1U);
}

TEST_F(StoredListsTest, ScratchIsReadAndChangedAcrossItsFileAndItsMemory) {
  Scratch scratch(folder_.path());
  std::string plain;
  Random random(3);
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string bytes(random.below(1'500'000), letter);
    const std::size_t offset = plain.size() - (letter % 4 == 0 ? random.below(plain.size()) : 0);
    scratch.write(offset, bytes);
    plain.replace(offset, bytes.size(), bytes);
    std::string read(random.below(plain.size()), ' ');
    scratch.read(plain.size() - read.size(), read);
    ASSERT_TRUE(plain.ends_with(read));
  }
}

}  // namespace
}  // namespace topicsmith::test
