#include <algorithm>
#include <utility>

#include "topicsmith/store/model_step.h"
#include "topicsmith/store/topic_ids.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/bank_change.h"

namespace topicsmith {

WorkspaceInfo train_from_bank(const std::filesystem::path& root, TrainSettings settings, bool keep,
                              const Context& context) {
  BankChange opened(root, std::move(settings), context);
  (void)stored_bank(opened.change.state());
  const Bank bank = opened.load(opened.change.state());
  if (bank.topics.empty()) throw Error("the bank has no topic to start from");
  if (opened.settings.topics.empty()) opened.settings.topics = {static_cast<int>(bank.topics.size())};
  const TrainedLevel trained = train_from(bank, opened.level_trainer, keep);
  Model model = opened.scoring_trainer.blank_model();
  model.levels = {trained.level};
  ModelInfo about{.settings = opened.settings, .levels = describe_training({&trained, 1}), .edited = true};
  std::ranges::move(keep_topic_ids(opened.change, model, about, context), std::back_inserter(opened.notes));
  model_step(
      opened.change, opened.corpus, model,
      Collection(opened.corpus.documents, opened.corpus.vocabulary, model.dictionary, context, {.cached_bytes = 0}),
      std::move(about), context);
  WorkspaceInfo info = describe(opened.change.state());
  info.notes.insert(info.notes.begin(), opened.notes.begin(), opened.notes.end());
  opened.change.commit("bank", context, "a model from the bank");
  return info;
}

struct BankUseOperation {
  TrainSettings settings;
  bool keep = false;

  void declare(OptionTable& add) {
    add("keep", keep, "Keep those topics exactly");
    declare_training(add, settings);
    add.remove("checkpoint_every");
  }

  [[nodiscard]] WorkspaceInfo run(const Call& call) const {
    return train_from_bank(call.root, with_attachments(settings, call.attachments), keep, call.context);
  }
};

Operation bank_use_operation() {
  return operation<BankUseOperation>("Train a model that starts from the bank's topics",
                                     "topicsmith bank news --use --topics 50");
}

}  // namespace topicsmith
