#include "heavy_calls.h"

#include <chrono>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/heap.h"

namespace topicsmith::server {

std::string HeavyCalls::run(const std::string& operation, FunctionRef<std::string()> work, const Context& context) {
  if (!is_one_of(operation, "bank_score changes compare count drift effects findings label map score verify"))
    return work();
  std::unique_lock finding(finding_);
  std::unique_lock turn(turns_[operation], std::defer_lock);
  finding.unlock();
  while (!turn.try_lock_for(std::chrono::milliseconds(20))) context.check();
  std::string result = work();
  release_freed_memory();  // the next may run on another thread
  return result;
}

}  // namespace topicsmith::server
