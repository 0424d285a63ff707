#include "topicsmith/base/system/file_lock.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "support/files.h"

namespace topicsmith::test {
namespace {

TEST(FileLock, OneHoldsItAtATimeThoughEachRemovesTheFile) {
  const TemporaryFolder folder;
  std::atomic<int> holders;
  const auto take_often = [&] {
    for (int taken = 0; taken < 200;) {
      const auto lock = FileLock::try_take(folder / "lock", true);
      if (!lock) continue;
      ++taken;
      EXPECT_EQ(++holders, 1);
      std::this_thread::yield();
      --holders;
    }
  };
  {
    const std::array threads{std::jthread(take_often), std::jthread(take_often), std::jthread(take_often)};
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(FileLock, AChildOfForkNeitherKeepsNorEndsIt) {
  const TemporaryFolder folder;
  auto lock = FileLock::try_take(folder / "lock", false);
  std::array<int, 2> started{};
  ASSERT_EQ(pipe(started.data()), 0);
  const pid_t child = fork();
  char byte = 0;
  if (child == 0 && write(started[1], &byte, 1) == 1) pause();
  if (child == 0) _exit(1);
  EXPECT_EQ(read(started[0], &byte, 1), 1);
  EXPECT_FALSE(FileLock::try_take(folder / "lock", false));
  lock.reset();
  EXPECT_TRUE(FileLock::try_take(folder / "lock", false));
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  for (const int end : started) close(end);
}

}  // namespace
}  // namespace topicsmith::test
