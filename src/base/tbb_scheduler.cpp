#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/scheduler.h"
#include "topicsmith/base/system/control_groups.h"

namespace topicsmith {

void with_threads(int threads, FunctionRef<void()> work) {
  if (threads == 0) {
    // oneTBB counts the cores that it may run on, and not a container's quota of their time.
    static const std::uint64_t quota = ControlGroups().cores();
    if (quota == 0 || quota >= thread_count()) {
      work();
    } else {
      tbb::task_arena(static_cast<int>(quota)).execute(work);
    }
    return;
  }
  // An arena alone never gets more threads than there are cores.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
  tbb::task_arena(threads).execute(work);
}

std::size_t thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void run_pieces(std::size_t pieces, FunctionRef<void(std::size_t)> run) {
  tbb::parallel_for(std::size_t{0}, pieces, run, tbb::simple_partitioner());
}

void ordered_pipeline(std::size_t slots, FunctionRef<bool(std::size_t)> read, FunctionRef<void(std::size_t)> work,
                      FunctionRef<void(std::size_t)> write) {
  // At most `slots` batches are alive and they finish in order, so the next slot in turn is always free.
  std::size_t batch = 0;
  const auto first = [&](tbb::flow_control& flow) {
    const std::size_t slot = batch++ % slots;
    if (!read(slot)) flow.stop();
    return slot;
  };
  const auto second = [&](std::size_t slot) {
    work(slot);
    return slot;
  };
  tbb::parallel_pipeline(slots, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, first) &
                                    tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, second) &
                                    tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, write));
}

}  // namespace topicsmith
