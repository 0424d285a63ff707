#include "topicsmith/workspace/build.h"

#include <utility>

#include "topicsmith/workspace/steps.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

WorkspaceInfo commit(Change& change, const std::string& command, std::optional<Imported> imported,
                     const Context& context) {
  WorkspaceInfo info = describe(change.state());
  if (imported) {
    info.imported = std::move(imported->report);
    info.notes = std::move(imported->notes);
  }
  change.commit(command, context);
  return info;
}

}  // namespace

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context) {
  Change change(root, !settings.append);
  return commit(change, "import", import_step(change, settings, {}, context), context);
}

WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context) {
  settings.validate();
  Change change(root, false);
  train_step(change, settings, context);
  return commit(change, "train", std::nullopt, context);
}

WorkspaceInfo build(const std::filesystem::path& root, ImportSettings import_settings, TrainSettings train_settings,
                    const Context& context) {
  train_settings.validate();
  Change change(root, !import_settings.append);
  // The fields to train on must be imported. A weight that the import names wins.
  import_settings.modalities = merge_choices(std::exchange(train_settings.modalities, {}), import_settings.modalities);
  Imported imported = import_step(change, import_settings, train_settings, context);
  if (!imported.has_model) train_step(change, train_settings, context);
  return commit(change, "build", std::move(imported), context);
}

}  // namespace topicsmith
