#pragma once

#include <string>
#include <vector>

#include "topicsmith/lab/experiment.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

struct ExperimentReport {
  std::string recipe;
  std::vector<Trial> trials;
  std::int64_t best = 0;
  std::int64_t version = 0;        // that the best trial became
  std::uint64_t reused = 0;        // trials that an earlier run had finished
  std::vector<std::string> notes;  // of this run too
};

/// Those that were finished, oldest first.
std::vector<ExperimentReport> load_experiments(const Snapshot& snapshot);

/// As find_model takes it.
std::string trial_name(std::int64_t id);

}  // namespace topicsmith
