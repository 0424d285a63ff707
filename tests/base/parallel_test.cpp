#include "topicsmith/base/parallel.h"

#include <gmock/gmock.h>

#include <numeric>

#include "topicsmith/base/hash.h"

namespace topicsmith::test {
namespace {

TEST(Parallel, SumsAreBitForBitTheSameWithAnyThreads) {
  std::vector<double> sums;
  for (const int threads : {1, 2, 7}) {
    with_threads(threads, [&] {
      EXPECT_EQ(thread_count(), static_cast<std::size_t>(threads));
      sums.push_back(parallel_sum({}, {3, 50'000}, 7, 1, [](Range piece, std::span<double> sum) {
        for (std::size_t i = piece.begin; i < piece.end; ++i) sum[0] += 1 / Random(i).uniform();
      })[0]);
    });
  }
  EXPECT_THAT(sums, testing::Each(sums[0]));
  EXPECT_GT(sums[0], 50'000);
}

TEST(Parallel, APipelineKeepsItsOrder) {
  std::vector<int> slots(4);
  std::vector<int> written;
  int next = 0;
  with_threads(4, [&] {
    ordered_pipeline(
        slots.size(), [&](std::size_t slot) { return (slots[slot] = next++) < 1000; },
        [&](std::size_t slot) { slots[slot] += 5; }, [&](std::size_t slot) { written.push_back(slots[slot]); });
  });
  std::vector<int> expected(1000);
  std::iota(expected.begin(), expected.end(), 5);
  EXPECT_EQ(written, expected);
}

TEST(Parallel, StopsWhenCancelled) {
  std::atomic<bool> cancelled = false;
  std::atomic<int> pieces = 0;
  const auto body = [&](Range) { cancelled = ++pieces >= 10; };
  EXPECT_THROW(parallel_for({.cancelled = &cancelled}, {0, 100'000}, 1, body), Cancelled);
  EXPECT_LT(pieces, 1000);
}

}  // namespace
}  // namespace topicsmith::test
