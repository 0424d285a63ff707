#include "topicsmith/store/stored_experiments.h"

#include "topicsmith/store/parts.h"

namespace topicsmith {

std::vector<ExperimentReport> load_experiments(const Snapshot& snapshot) {
  std::vector<ExperimentReport> experiments;
  for (const Part* part : snapshot.all(kExperimentPart)) experiments.push_back(kExperimentPart.description(*part));
  return experiments;
}

std::string trial_name(std::int64_t id) { return std::string(kTrialPart.label) + std::to_string(id); }

}  // namespace topicsmith
