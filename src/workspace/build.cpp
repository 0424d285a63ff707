#include "topicsmith/workspace/build.h"

#include <utility>

#include "topicsmith/workspace/import_step.h"
#include "topicsmith/workspace/train_step.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

/// `resumed` is what train_step gave, if it ran.
WorkspaceInfo commit(Change& change, const std::string& command, std::optional<Imported> imported,
                     std::optional<int> resumed, const Context& context) {
  WorkspaceInfo info = describe(change.state());
  if (imported) {
    info.imported = std::move(imported->report);
    info.notes = std::move(imported->notes);
  }
  if (resumed > 0) info.notes.push_back("went on from a checkpoint, after pass " + std::to_string(*resumed));
  change.commit(command, context);
  std::error_code ignored;  // the command has succeeded
  if (resumed) std::filesystem::remove_all(checkpoint_folder(change.state().root), ignored);
  return info;
}

}  // namespace

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context) {
  Change change(root, !settings.append);
  return commit(change, "import", import_step(change, settings, {}, context), std::nullopt, context);
}

WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context) {
  settings.validate();
  Change change(root, false);
  return commit(change, "train", std::nullopt, train_step(change, settings, context), context);
}

WorkspaceInfo build(const std::filesystem::path& root, ImportSettings import_settings, TrainSettings train_settings,
                    const Context& context) {
  train_settings.validate();
  Change change(root, !import_settings.append);
  // The fields to train on must be imported. A weight that the import names wins.
  import_settings.modalities = merge_choices(std::exchange(train_settings.modalities, {}), import_settings.modalities);
  Imported imported = import_step(change, import_settings, train_settings, context);
  const auto resumed = imported.has_model ? std::nullopt : std::optional(train_step(change, train_settings, context));
  return commit(change, "build", std::move(imported), resumed, context);
}

}  // namespace topicsmith
