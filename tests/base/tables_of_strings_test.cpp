#include <map>

#include "support/files.h"
#include "support/properties.h"
#include "topicsmith/base/seen_set.h"
#include "topicsmith/base/string_table.h"

namespace topicsmith::test {
namespace {

RC_GTEST_PROP(StringTable, AgreesWithAMap, (const std::vector<std::string>& texts)) {
  StringTable table;
  std::map<std::string, std::uint32_t> reference;
  for (const std::string& text : texts) {
    const auto [entry, is_new] = reference.emplace(text, reference.size());
    RC_ASSERT(table.find(text).has_value() != is_new);
    if (is_new) table.add(text, entry->second);
  }
  for (const auto& [text, number] : reference) RC_ASSERT(table.find(text).value() == number);
}

TEST(SeenSet, RemembersPastWhatItKeepsInMemory) {
  const TemporaryFolder folder;
  SeenSet seen(folder.path());
  constexpr std::uint64_t kCount = 400'000;
  for (std::uint64_t i = 0; i < kCount; ++i) ASSERT_FALSE(seen.add(std::to_string(i), i));
  for (std::uint64_t i = 0; i < kCount; i += 7) ASSERT_EQ(seen.add(std::to_string(i)), i);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace topicsmith::test
