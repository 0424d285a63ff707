#include "change_queue.h"

#include <chrono>
#include <thread>

#include "http.h"
#include "topicsmith/store/busy_error.h"

namespace topicsmith::server {

std::string ChangeQueue::run(FunctionRef<std::string()> work, const Context& context) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  std::unique_lock place(waiting_, std::defer_lock);
  for (;; context.check()) {
    try {
      return work();
    } catch (const BusyError&) {
      if (std::chrono::steady_clock::now() > deadline)
        throw Refusal(409, "another change of the workspace is still running. Try again when it has ended");
    }
    if (!place) place.lock();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace topicsmith::server
