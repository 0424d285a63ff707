#pragma once

#include <mutex>
#include <string>

#include "topicsmith/base/context.h"
#include "topicsmith/base/function_ref.h"

namespace topicsmith::server {

/// A workspace turns a second writer away at once. Pages' changes wait for each other here instead.
class ChangeQueue {
 public:
  /// Calls `work` again until the workspace is free, for up to ten seconds.
  std::string run(FunctionRef<std::string()> work, const Context& context);

 private:
  std::mutex waiting_;
};

}  // namespace topicsmith::server
