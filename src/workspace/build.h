#pragma once

#include <filesystem>

#include "topicsmith/corpus/filter.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/workspace/reports.h"

// The operations that write a workspace. Each makes one revision, or leaves the workspace as it was.
namespace topicsmith {

struct ImportSettings {
  InputOptions input;
  std::optional<std::string> language;
  FrequencyFilter filter;
  std::vector<ModalityChoice> modalities;
  bool phrases = true;
  bool replace = false;  // a corpus that the workspace already has
};

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context = {});

/// Trains a new model version, indexes the documents with it, and makes it current.
WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context = {});

/// Both of the above.
WorkspaceInfo build(const std::filesystem::path& root, ImportSettings import_settings, TrainSettings train_settings,
                    const Context& context = {});

}  // namespace topicsmith
