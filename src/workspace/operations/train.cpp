#include "topicsmith/store/living_corpus.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/commit_step.h"
#include "topicsmith/workspace/steps/import_step.h"
#include "topicsmith/workspace/steps/train_step.h"

namespace topicsmith {
namespace {

WorkspaceInfo train_without(std::span<const std::string> words, const std::filesystem::path& root,
                            const TrainSettings& settings, const Context& context) {
  settings.validate();
  Change change(root, false);
  if (StoredCorpus corpus = StoredCorpus::load(change.state()); !words.empty() || needs_reading_again(corpus)) {
    if (!words.empty()) add_stop_words(change, corpus, words);
    store_documents(change, corpus, Merging::kForTraining, context);
  }
  return commit_step(change, "train", std::nullopt, train_step(change, settings, context), context);
}

}  // namespace

WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context) {
  return train_without({}, root, settings, context);
}

struct TrainOperation {
  TrainSettings settings;
  std::vector<std::string> stop_words;

  void declare(OptionTable& add) {
    add("leave_out", stop_words, "A word or phrase to add to the workspace's stop words first", {.label = "WORD"});
    declare_training(add, settings);
  }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    return train_without(stop_words, call.root, with_attachments(settings, call.attachments), call.context);
  }
};

Operation train_operation() {
  return operation<TrainOperation>("Train a new model on a workspace's documents, and make it current",
                                   "topicsmith train news --topics 100 --regularizer '0.05 Decorrelation'");
}

}  // namespace topicsmith
