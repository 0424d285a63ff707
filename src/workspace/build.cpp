#include "topicsmith/workspace/build.h"

#include <utility>

#include "topicsmith/workspace/commit_step.h"
#include "topicsmith/workspace/train_step.h"

namespace topicsmith {

WorkspaceInfo build(const std::filesystem::path& root, ImportSettings import_settings, TrainSettings train_settings,
                    const Context& context) {
  train_settings.validate();
  Change change(root, !import_settings.append);
  // The fields to train on must be imported. A weight that the import names wins.
  import_settings.modalities = merge_choices(std::exchange(train_settings.modalities, {}), import_settings.modalities);
  Imported imported = import_step(change, import_settings, train_settings, context);
  const auto resumed = imported.has_model ? std::nullopt : std::optional(train_step(change, train_settings, context));
  return commit_step(change, "build", std::move(imported), resumed, context);
}

}  // namespace topicsmith
