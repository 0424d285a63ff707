#pragma once

#include "topicsmith/store/snapshot.h"

namespace topicsmith {

struct VerifyReport {
  bool ok = true;
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::vector<std::string> problems;
};

/// Reads every row, and every byte of the parts that are not pruned. It goes on after a problem in those.
VerifyReport verify_files(const Snapshot& snapshot, const Context& context);

}  // namespace topicsmith
