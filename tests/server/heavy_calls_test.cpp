#include "server/heavy_calls.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

namespace topicsmith::test {
namespace {

TEST(HeavyCalls, ScoresTakeTurnsAndHoldUpNoSearch) {
  server::HeavyCalls calls;
  std::atomic<int> running;
  const auto score = [&] {
    EXPECT_EQ(++running, 1);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    EXPECT_EQ(calls.run("search", [] { return std::string("hits"); }, {}), "hits");
    --running;
    return std::string();
  };
  std::vector<std::jthread> clients(6);
  for (std::jthread& client : clients) client = std::jthread([&] { calls.run("score", score, {}); });
}

}  // namespace
}  // namespace topicsmith::test
