#include "topicsmith/base/system/control_groups.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace topicsmith::test {
namespace {

TEST(ControlGroups, TheLimitOfMemoryIsTheLowestOnTheWayToTheRoot) {
  const TemporaryFolder mount;
  std::filesystem::create_directories(mount / "user/job");
  std::filesystem::create_directories(mount / "memory");
  mount.write("user/job/memory.max", "max\n");
  const ControlGroups groups{mount.write("v2", "0::/user/job\n"), mount.path()};
  EXPECT_EQ(groups.memory_bytes(), 0);
  mount.write("user/memory.max", "3000\n");
  mount.write("memory.max", "5000\n");
  EXPECT_EQ(groups.memory_bytes(), 3000);
  // Inside a container the path is the host's, and the limit stands at the root.
  mount.write("memory/memory.limit_in_bytes", "2000\n");
  const ControlGroups older{mount.write("v1", "5:cpu:/a\n4:memory:/docker/1f\n"), mount.path()};
  EXPECT_EQ(older.memory_bytes(), 2000);
}

TEST(ControlGroups, AQuotaOfTimeIsRoundedUpToCores) {
  const TemporaryFolder mount;
  std::filesystem::create_directories(mount / "job");
  std::filesystem::create_directories(mount / "cpu,cpuacct");
  mount.write("job/cpu.max", "max 100000\n");
  const ControlGroups groups{mount.write("v2", "0::/job\n"), mount.path()};
  EXPECT_EQ(groups.cores(), 0);
  mount.write("cpu.max", "250000 100000\n");
  EXPECT_EQ(groups.cores(), 3);
  const ControlGroups older{mount.write("v1", "6:cpuset:/\n5:cpu,cpuacct:/docker/1f\n"), mount.path()};
  mount.write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  mount.write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(older.cores(), 0);
  mount.write("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(older.cores(), 1);
}

}  // namespace
}  // namespace topicsmith::test
