#include <algorithm>
#include <utility>

#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/commit_step.h"
#include "topicsmith/workspace/steps/train_step.h"
#include "topicsmith/workspace/steps/vectors_step.h"

namespace topicsmith {

WorkspaceInfo build(const std::filesystem::path& root, ImportSettings import_settings, TrainSettings train_settings,
                    const Context& context) {
  train_settings.validate();
  Change change(root, import_settings.may_create());
  // The fields to train on must be imported. A weight that the import names wins.
  import_settings.modalities = merge_choices(std::exchange(train_settings.modalities, {}), import_settings.modalities);
  const auto is_vectors = [](const ModalityChoice& choice) { return choice.name == kVectorModality; };  // no field
  std::ranges::copy_if(import_settings.modalities, std::back_inserter(train_settings.modalities), is_vectors);
  std::erase_if(import_settings.modalities, is_vectors);
  Imported imported = import_step(change, import_settings, train_settings, NextStep::kTraining, context);
  if (auto advice = encoder_advice(change.state()); advice && !imported.has_model)
    imported.notes.push_back(std::move(*advice));
  const auto notes = imported.has_model ? std::nullopt : std::optional(train_step(change, train_settings, context));
  return commit_step(change, "build", std::move(imported), notes, context);
}

struct BuildOperation {
  ImportSettings reading;
  TrainSettings training;

  void declare(OptionTable& add) { declare_build(add, reading, training); }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    ImportSettings whole = with_attachments(reading, call.attachments);
    whole.embedders = call.service.embedders();
    return build(call.root, std::move(whole), with_attachments(training, call.attachments), call.context);
  }
};

Operation build_operation() {
  return operation<BuildOperation>("Import documents, find their topics and index them",
                                   "topicsmith build posts.jsonl.gz -o news --topics 50");
}

}  // namespace topicsmith
