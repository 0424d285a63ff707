#include "topicsmith/workspace/build.h"
#include "topicsmith/workspace/commit_step.h"

namespace topicsmith {

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context) {
  Change change(root, !settings.append);
  return commit_step(change, "import", import_step(change, settings, {}, context), std::nullopt, context);
}

}  // namespace topicsmith
