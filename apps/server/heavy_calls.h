#pragma once

#include <map>
#include <mutex>
#include <string>

#include "topicsmith/base/context.h"
#include "topicsmith/base/function_ref.h"

namespace topicsmith::server {

/// Some operations only read, but hold as much as the corpus meanwhile. Taking turns bounds the server's memory, and
/// costs no time, since one alone uses all the cores.
class HeavyCalls {
 public:
  /// Waits while a call of the same operation runs, if that is a heavy one.
  std::string run(const std::string& operation, FunctionRef<std::string()> work, const Context& context);

 private:
  std::map<std::string, std::timed_mutex> turns_;
  std::mutex finding_;
};

}  // namespace topicsmith::server
