#include "topicsmith/base/system/child_process.h"

#include <gmock/gmock.h>

namespace topicsmith::test {
namespace {

ChildResult run_script(const std::string& script, double seconds = 20) {
  return run_child({"sh", "-c", script}, "given\n", {seconds, std::uint64_t{1} << 30, 1000}, {});
}

TEST(ChildProcess, GivesItsOutputErrorsAndStatus) {
  const ChildResult result = run_script("cat; echo oops >&2; exit 3");
  EXPECT_EQ(result.end, ChildResult::End::kExited);
  EXPECT_EQ(result.output + result.errors + std::to_string(result.status), "given\noops\n3");
  EXPECT_EQ(run_child({"topicsmith-no-such-program"}, "", {.seconds = 20}, {}).end, ChildResult::End::kNotFound);
  EXPECT_EQ(run_script("exit 127").end, ChildResult::End::kNotFound);
  EXPECT_EQ(run_script("kill -KILL $$").end, ChildResult::End::kCrashed);
}

TEST(ChildProcess, IsHeldToItsLimits) {
  EXPECT_EQ(run_script("sleep 60", 0.1).end, ChildResult::End::kOutOfTime);
  EXPECT_EQ(run_script("exec >&- 2>&-; sleep 60", 0.1).end, ChildResult::End::kOutOfTime);
  EXPECT_EQ(run_script("yes").end, ChildResult::End::kTooMuchOutput);
  EXPECT_EQ(run_script("until [ $(ulimit -v) = 1048576 ]; do :; done").end, ChildResult::End::kExited);
}

}  // namespace
}  // namespace topicsmith::test
