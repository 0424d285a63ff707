#pragma once

#include <map>
#include <mutex>
#include <string>

#include "topicsmith/base/context.h"
#include "topicsmith/base/system/heap.h"

namespace topicsmith::server {

/// Calls of a heavy operation take turns. That bounds the server's memory, and costs no time, since one alone uses all
/// the cores. Each operation has its own turn: a job such as `map_layout` may hold one for longer than a request may
/// wait, while the pages go on calling `score` or `effects`.
class HeavyCalls {
 public:
  /// Gives what `work` does. The operation must exist.
  auto run(const std::string& operation, const auto& work, const Context& context) {
    const std::unique_lock<std::timed_mutex> turn = wait_for_turn(operation, context);
    auto result = work();
    if (turn) release_freed_memory();  // the next may run on another thread
    return result;
  }

 private:
  /// It holds nothing unless the operation is heavy.
  std::unique_lock<std::timed_mutex> wait_for_turn(const std::string& operation, const Context& context);

  std::map<std::string, std::timed_mutex> turns_;
  std::mutex finding_;
};

}  // namespace topicsmith::server
