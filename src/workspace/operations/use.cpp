#include "topicsmith/store/model_step.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

WorkspaceInfo use_model(const std::filesystem::path& root, const std::string& name, const Context& context) {
  Change change(root, false);
  use_step(change, StoredCorpus::load(change.state()), find_model(change.state(), name), context);
  WorkspaceInfo info = describe(change.state());
  change.commit("use", context);
  return info;
}

struct UseOperation {
  std::string model;

  void declare(OptionTable& add) {
    add("model", model, "A version, such as 2, or a trial, such as trial-12", {.flag = "MODEL", .required = true});
  }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const { return use_model(call.root, model, call.context); }
};

Operation use_operation() {
  return operation<UseOperation>("Make an earlier model, or a trial, current", "topicsmith use news 2");
}

}  // namespace topicsmith
