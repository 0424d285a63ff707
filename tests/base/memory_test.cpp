#include "topicsmith/base/memory.h"

#include <gmock/gmock.h>

#include "support/files.h"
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

TEST(Memory, AContainersLimitIsTheLowestOnTheWayToTheRoot) {
  const TemporaryFolder mount;
  std::filesystem::create_directories(mount / "user/job");
  std::filesystem::create_directories(mount / "memory");
  mount.write("user/job/memory.max", "max\n");
  EXPECT_EQ(control_group_limit(mount.write("v2", "0::/user/job\n"), mount.path()), 0);
  mount.write("user/memory.max", "3000\n");
  mount.write("memory.max", "5000\n");
  EXPECT_EQ(control_group_limit(mount / "v2", mount.path()), 3000);
  // Inside a container the path is the host's, and the limit stands at the root.
  mount.write("memory/memory.limit_in_bytes", "2000\n");
  EXPECT_EQ(control_group_limit(mount.write("v1", "5:cpu:/a\n4:memory:/docker/1f\n"), mount.path()), 2000);
}

}  // namespace
}  // namespace topicsmith::test
