#include "topicsmith/workspace/steps/commit_step.h"

#include <utility>

namespace topicsmith {

WorkspaceInfo commit_step(Change& change, const std::string& command, std::optional<Imported> imported,
                          const std::optional<std::vector<std::string>>& training_notes, const Context& context) {
  WorkspaceInfo info = describe(change.state());
  const std::vector<std::string> last_notes = std::exchange(info.notes, {});
  if (imported) {
    info.imported = std::move(imported->report);
    info.notes = std::move(imported->notes);
  }
  if (training_notes) info.notes.insert(info.notes.end(), training_notes->begin(), training_notes->end());
  info.notes.insert(info.notes.end(), last_notes.begin(), last_notes.end());
  change.commit(command, context);
  std::error_code ignored;  // the command has succeeded
  if (training_notes) std::filesystem::remove_all(checkpoint_folder(change.state().root), ignored);
  if (imported && info.vectors)
    std::filesystem::remove(encoding_folder(change.state().root) / info.vectors->checksum, ignored);
  return info;
}

}  // namespace topicsmith
