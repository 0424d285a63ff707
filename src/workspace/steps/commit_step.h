#pragma once

#include "topicsmith/workspace/steps/import_step.h"

namespace topicsmith {

/// Ends an import, a training or both, and says what they left. `training_notes` are what train_step gave, if it ran.
WorkspaceInfo commit_step(Change& change, const std::string& command, std::optional<Imported> imported,
                          const std::optional<std::vector<std::string>>& training_notes, const Context& context);

}  // namespace topicsmith
