#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string_view>

#include "topicsmith/base/error.h"

namespace topicsmith {

struct Progress {
  std::string_view stage;
  std::optional<double> fraction;  // of this stage; unknown for a pipe
};

/// Progress and cancellation of one call.
struct Context {
  std::function<void(const Progress&)> on_progress;  // called by one thread at a time
  const std::atomic<bool>* cancelled = nullptr;

  void check() const {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) throw Cancelled();
  }

  void report(std::string_view stage, std::optional<double> fraction) const {
    check();
    if (on_progress) on_progress({stage, fraction});
  }

  /// For inner steps, whose caller reports the progress.
  [[nodiscard]] Context silent() const { return {.cancelled = cancelled}; }
};

inline double ratio(auto part, auto whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0.0;
}

}  // namespace topicsmith
