#pragma once

#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include "topicsmith/base/context.h"

namespace topicsmith::cli {

/// Results go to standard output. Notes go to standard error, and so does progress if that is a terminal.
/// Whatever comes from a user's files must pass through printable() first.
class Console {
 public:
  explicit Console(const std::atomic<bool>& cancelled);

  bool json = false;

  [[nodiscard]] const Context& context() const { return context_; }

  void write(std::string_view text);
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...) + '\n');
  }
  /// Made printable here.
  void note(std::string_view text);
  /// Throws if the results could not all be written.
  void finish();
  void clear_progress();

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Progress& progress);

  Context context_;
  std::string stage_;
  Clock::time_point stage_start_;
  Clock::time_point last_shown_;
  bool showing_ = false;
};

}  // namespace topicsmith::cli
