#include "topicsmith/store/model_step.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/tune.h"

namespace topicsmith {

WorkspaceInfo use_model(const std::filesystem::path& root, const std::string& name, const Context& context) {
  Change change(root, false);
  use_step(change, StoredCorpus::load(change.state()), find_model(change.state(), name), context);
  WorkspaceInfo info = describe(change.state());
  change.commit("tune", context);
  return info;
}

}  // namespace topicsmith
