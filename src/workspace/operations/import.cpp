#include <utility>

#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_vectors.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/commit_step.h"

namespace topicsmith {

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context) {
  Change change(root, settings.may_create());
  Imported imported = import_step(change, settings, {}, NextStep::kCommit, context);
  const Part* model = change.state().find(kModelPart);
  if (model != nullptr && !has_same_vectors(change.state(), *model))
    imported.notes.emplace_back("search uses these vectors now, and topics will after the next `train`");
  return commit_step(change, "import", std::move(imported), std::nullopt, context);
}

struct ImportOperation {
  ImportSettings settings;

  void declare(OptionTable& add) {
    declare_import(add, settings);
    declare_config(add, &settings, nullptr);
  }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    ImportSettings whole = with_attachments(settings, call.attachments);
    whole.embedders = call.service.embedders();
    return import_documents(call.root, whole, call.context);
  }
};

Operation import_operation() {
  return operation<ImportOperation>("Read documents, or another tool's model, into a workspace",
                                    "topicsmith import papers.jsonl -o papers --text abstract --modality keywords");
}

}  // namespace topicsmith
