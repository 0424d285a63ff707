#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/commit_step.h"

namespace topicsmith {

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context) {
  Change change(root, !settings.append);
  return commit_step(change, "import", import_step(change, settings, {}, context), std::nullopt, context);
}

struct ImportOperation {
  ImportSettings settings;

  void declare(OptionTable& add) { declare_import(add, settings); }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    return import_documents(call.root, with_attachments(settings, call.attachments), call.context);
  }
};

Operation import_operation() {
  return operation<ImportOperation>("Read documents, or another tool's model, into a workspace",
                                    "topicsmith import papers.jsonl -o papers --text abstract --modality keywords");
}

}  // namespace topicsmith
