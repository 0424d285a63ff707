#include "topicsmith/workspace/build.h"

#include <algorithm>
#include <utility>

#include "topicsmith/workspace/steps.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

WorkspaceInfo commit(Change& change, const std::string& command, std::vector<std::string> notes,
                     const Context& context) {
  WorkspaceInfo info = describe(change.state());
  info.notes = std::move(notes);
  change.commit(command, context);
  return info;
}

/// The fields to train on must be imported. A weight that the import names wins.
ImportSettings with_modalities_of(TrainSettings& training, ImportSettings import) {
  for (const ModalityChoice& choice : std::exchange(training.modalities, {})) {
    if (std::ranges::count(import.modalities, choice.name, &ModalityChoice::name) == 0)
      import.modalities.push_back(choice);
  }
  return import;
}

}  // namespace

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context) {
  Change change(root, true);
  return commit(change, "import", import_step(change, settings, context), context);
}

WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context) {
  settings.validate();
  Change change(root, false);
  return commit(change, "train", train_step(change, settings, context), context);
}

WorkspaceInfo build(const std::filesystem::path& root, const ImportSettings& import_settings,
                    TrainSettings train_settings, const Context& context) {
  train_settings.validate();
  Change change(root, true);
  std::vector<std::string> notes = import_step(change, with_modalities_of(train_settings, import_settings), context);
  for (std::string& note : train_step(change, train_settings, context)) notes.push_back(std::move(note));
  return commit(change, "build", std::move(notes), context);
}

}  // namespace topicsmith
