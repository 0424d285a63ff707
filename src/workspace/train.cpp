#include "topicsmith/workspace/build.h"
#include "topicsmith/workspace/commit_step.h"
#include "topicsmith/workspace/train_step.h"

namespace topicsmith {

WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context) {
  settings.validate();
  Change change(root, false);
  return commit_step(change, "train", std::nullopt, train_step(change, settings, context), context);
}

}  // namespace topicsmith
