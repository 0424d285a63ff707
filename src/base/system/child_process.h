#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/base/context.h"

namespace topicsmith {

struct ChildLimits {
  double seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::size_t output_bytes = 0;
};

struct ChildResult {
  enum class End : std::uint8_t { kExited, kNotFound, kCrashed, kOutOfTime, kTooMuchOutput };

  End end = End::kExited;
  int status = 0;  // if it exited
  std::string output;
  std::string errors;  // only the last few kilobytes
};

/// Runs a program of the PATH, with no shell, and gives it `input` as a file that it can seek in. However the call
/// ends, by cancellation too, neither the program nor one that it started is left.
ChildResult run_child(const std::vector<std::string>& command, std::string_view input, const ChildLimits& limits,
                      const Context& context);

}  // namespace topicsmith
