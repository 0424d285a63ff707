#pragma once

#include <chrono>
#include <filesystem>

#include "topicsmith/base/context.h"
#include "topicsmith/base/transfer.h"

namespace topicsmith {

/// Part of every key. Raise it when what the engine transfers, or what it makes of that, changes.
inline constexpr std::uint64_t kCheckpointLayout = 3;

/// The state of each level of one training run, kept in a folder so that the same run can go on after it is stopped.
class Checkpoints {
 public:
  using State = FunctionRef<void(const Transfer&)>;

  /// `key` stands for all that the result depends on. A checkpoint of another key, or a damaged one, is not used.
  Checkpoints(std::filesystem::path folder, std::uint64_t key, std::chrono::duration<double> interval);

  /// False, with nothing read, if the level has no checkpoint.
  bool restore(std::size_t level, State state, const Context& context);
  /// Saves if the interval has passed. A run that has saved before also saves the last pass of each level.
  void offer(std::size_t level, bool is_last_pass, State state, const Context& context);

 private:
  [[nodiscard]] std::filesystem::path file_of(std::size_t level) const;

  std::filesystem::path folder_;
  std::string key_;
  std::chrono::duration<double> interval_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  bool in_use_ = false;
};

}  // namespace topicsmith
