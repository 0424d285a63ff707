#include "heavy_calls.h"

#include <chrono>

#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {

std::unique_lock<std::timed_mutex> HeavyCalls::wait_for_turn(const std::string& operation, const Context& context) {
  if (!find_operation(operation)->is_heavy) return {};
  std::unique_lock finding(finding_);
  std::unique_lock turn(turns_[operation], std::defer_lock);
  finding.unlock();
  // ThreadSanitizer does not see a wait by the steady clock.
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) context.check();
  return turn;
}

}  // namespace topicsmith::server
