#include "topicsmith/store/living_corpus.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/commit_step.h"
#include "topicsmith/workspace/steps/train_step.h"

namespace topicsmith {

WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context) {
  settings.validate();
  Change change(root, false);
  if (StoredCorpus corpus = StoredCorpus::load(change.state()); needs_reading_again(corpus))
    store_documents(change, corpus, Merging::kForTraining, context);
  return commit_step(change, "train", std::nullopt, train_step(change, settings, context), context);
}

struct TrainOperation {
  TrainSettings settings;

  void declare(OptionTable& add) { declare_training(add, settings); }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    return train(call.root, with_attachments(settings, call.attachments), call.context);
  }
};

Operation train_operation() {
  return operation<TrainOperation>("Train a new model on a workspace's documents, and make it current",
                                   "topicsmith train news --topics 100 --regularizer '0.05 Decorrelation'");
}

}  // namespace topicsmith
