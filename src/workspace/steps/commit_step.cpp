#include "topicsmith/workspace/steps/commit_step.h"

#include <utility>

namespace topicsmith {

WorkspaceInfo commit_step(Change& change, const std::string& command, std::optional<Imported> imported,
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

}  // namespace topicsmith
