#pragma once

#include <filesystem>
#include <optional>

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct ExportSettings {
  std::filesystem::path folder;
  std::optional<int> level;
  bool replace = false;
};

/// Writes phi.csv and theta.csv for programs, and topics.csv and documents.csv for people.
/// No file appears or changes until all are written.
ExportReport export_tables(const Workspace& workspace, const ExportSettings& settings, const Context& context = {});

}  // namespace topicsmith
