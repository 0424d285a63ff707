#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/store/stored_experiments.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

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
