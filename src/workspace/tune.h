#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/lab/experiment.h"
#include "topicsmith/workspace/reports.h"

namespace topicsmith {

struct ExperimentReport {
  std::string recipe;
  std::vector<Trial> trials;
  std::int64_t best = 0;
  std::int64_t version = 0;  // that the best trial became
  std::uint64_t reused = 0;  // trials that an earlier run had finished
};

struct ExperimentList {
  std::vector<ExperimentReport> experiments;
};

/// Runs a recipe, and makes its best model current. Each trial is stored as soon as it is trained, and a trial that the
/// workspace has is never trained again, so the same call resumes an experiment that was interrupted.
/// With no topics, the recipe takes the finest count of the last model that no experiment made, or 20.
ExperimentReport tune(const std::filesystem::path& root, Recipe recipe, const std::string& name,
                      const Context& context = {});

/// Those that were finished, oldest first.
ExperimentList list_experiments(const std::filesystem::path& root);

/// Makes a trial or an earlier version, named as for find_model, the next version.
WorkspaceInfo use_model(const std::filesystem::path& root, const std::string& name, const Context& context = {});

}  // namespace topicsmith
