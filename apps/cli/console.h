#pragma once

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "topicsmith/base/context.h"
#include "topicsmith/workspace/calls/spelling.h"

namespace topicsmith::cli {

/// Results go to standard output. Notes go to standard error, and so does progress if that is a terminal.
/// Whatever comes from a user's files must pass through printable() first.
class Console {
 public:
  explicit Console(const std::atomic<bool>& cancelled);

  // What was typed.
  std::string workspace;
  bool json = false;
  std::map<std::string, std::vector<std::string>> typed;  // by the operation's option, or by the command's own flag
  Speller spell;                                          // for the options that a message names

  [[nodiscard]] bool has(const std::string& key) const { return typed.contains(key); }
  [[nodiscard]] std::string value(const std::string& key, const std::string& otherwise = "") const {
    return has(key) ? typed.at(key).at(0) : otherwise;
  }

  [[nodiscard]] const Context& context() const { return context_; }

  void write(std::string_view text);
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...) + '\n');
  }
  /// Made printable here, with its options spelled.
  void note(std::string_view text);
  void notes(const std::vector<std::string>& texts);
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
