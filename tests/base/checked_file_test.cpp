#include <numeric>

#include "support/files.h"
#include "support/properties.h"
#include "topicsmith/base/column.h"

namespace topicsmith::test {
namespace {

void write_numbers(const std::filesystem::path& path, std::size_t count) {
  std::vector<std::uint32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  ColumnWriter<std::uint32_t> writer(path);
  writer.append(values);
  writer.finish();
}

RC_GTEST_PROP(ListColumn, ReadsBackWhatWasWritten, (const std::vector<std::string>& rows)) {
  const TemporaryFolder folder;
  ListColumnWriter<char> writer(folder / "list");
  for (const std::string& row : rows) writer.add(row);
  writer.finish();
  const ListColumn<char> list(folder / "list");
  RC_ASSERT(list.size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) RC_ASSERT(std::string(as_text(list[i])) == rows[i]);
}

TEST(CheckedFile, RefusesEveryFlippedByteAndEveryCutByName) {
  const TemporaryFolder folder;
  write_numbers(folder / "whole", 5);
  const std::string bytes = read_file(folder / "whole");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string flipped = bytes;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, bytes.substr(0, i)}) {
      const std::string path = folder.write("damaged", damaged);
      EXPECT_THAT(message_of<DamageError>([&] { CheckedFile(path).verify({}); }), testing::StartsWith(path)) << i;
    }
  }
}

TEST(CheckedFile, ChecksOnlyTheChunksThatAreRead) {
  const TemporaryFolder folder;
  write_numbers(folder / "whole", 200'000);
  std::string bytes = read_file(folder / "whole");
  bytes[400'000] ^= 1;
  const Column<std::uint32_t> numbers(folder.write("damaged", bytes));
  EXPECT_EQ(numbers[199'999], 199'999U);
  EXPECT_THROW((void)numbers.slice(0, 100'001), DamageError);
  EXPECT_THROW((void)numbers[200'000], DamageError);
}

TEST(CheckedFile, APeekAtALargeFileGivesWhatAReadDoes) {
  constexpr std::uint32_t kCount = 4'200'001;
  const TemporaryFolder folder;
  write_numbers(folder / "large", kCount);
  std::fstream(folder / "large", std::ios::in | std::ios::out | std::ios::binary).seekp(4096) << "rot";
  const Column<std::uint32_t> numbers(folder / "large");
  EXPECT_NE(numbers.peek(5, 1).data(), numbers.slice(5, 1).data());
  EXPECT_THROW((void)numbers.peek(1020, 10), DamageError);
  EXPECT_THROW((void)numbers.peek(kCount - 1, 2), DamageError);
  for (std::uint32_t i = 0; i < 6000; ++i) {
    const std::uint32_t count = 1 + i % 1100;
    const std::span<const std::uint32_t> values = numbers.peek(kCount - count - 601 * i, count);
    ASSERT_EQ(std::pair(values.front(), values.back()), std::pair(kCount - count - 601 * i, kCount - 1 - 601 * i));
  }
  EXPECT_EQ(numbers.peek(5, 1).data(), numbers.slice(5, 1).data());
}

}  // namespace
}  // namespace topicsmith::test
