#include "workspace_state.h"

#include <fmt/core.h>

#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith::server {

WorkspaceState state_of(const std::filesystem::path& root) {
  const bool had_catalogue = std::filesystem::exists(Catalogue::path_in(root));
  try {
    const auto catalogue = std::make_shared<const Catalogue>(root, false);
    const std::string stamp = catalogue->stamp();  // first, so that it is never newer than the rest
    if (stamp.empty()) return {};
    const Snapshot snapshot = Snapshot::read(root, catalogue);
    return {fmt::format("{} {}", stamp, catalogue->assessment_count()), snapshot.find(kModelPart) != nullptr,
            snapshot.description(kCorpusPart).info.documents, snapshot.contents.erased_at};
  } catch (const Error&) {
    // A first build makes its catalogue at any moment, and takes it away again if it fails.
    if (had_catalogue != std::filesystem::exists(Catalogue::path_in(root))) return {};
    if (had_catalogue || !part_folders(root, 1).empty()) throw;
    return {};
  }
}

}  // namespace topicsmith::server
