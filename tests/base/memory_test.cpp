#include "topicsmith/base/memory.h"

#include <gmock/gmock.h>

#include "topicsmith/base/error.h"

namespace topicsmith::test {
namespace {

TEST(Memory, ASizeIsReadAsPeopleTypeIt) {
  EXPECT_EQ(parse_size("8G", "--memory"), 8'000'000'000);
  EXPECT_EQ(parse_size(" 1.5 gb", "--memory"), 1'500'000'000);
  EXPECT_EQ(parse_size("500MiB", "--memory"), 500 << 20);
  for (const char* text : {"8", "G", "-1G", "0M", "8 gigs", "nanG", ""}) {
    EXPECT_THAT(message_of<UsageError>([&] { parse_size(text, "--memory"); }), testing::HasSubstr("such as 8G"))
        << text;
  }
}

}  // namespace
}  // namespace topicsmith::test
