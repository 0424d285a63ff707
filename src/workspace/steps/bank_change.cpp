#include "topicsmith/workspace/steps/bank_change.h"

#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/training_corpus.h"

namespace topicsmith {

BankChange::BankChange(const std::filesystem::path& root, TrainSettings model, const Context& context)
    : settings(checked_for_bank(std::move(model))),
      change(root, false),
      corpus(StoredCorpus::load(change.state())),
      scoring_trainer(StoredTrainingCorpus(change.state(), corpus, settings, context).training_corpus(), std::nullopt,
                      settings, context),
      level_trainer(scoring_trainer, settings, 0, nullptr, context) {}

BankReport BankChange::commit(Bank bank, BankReport report) {
  const Level level = arrange_bank(bank, level_trainer.dictionary());
  report.perplexity = bank_perplexity(bank, level_trainer, false);
  report.perplexity_with_background = bank_perplexity(bank, level_trainer, true);
  report.models = bank.models;
  report.last_id = bank.last_id;
  for (const Deposit& topic : bank.topics) {
    report.topics.push_back({topic.id, topic.name, topic.score, topic.recurred, topic.models,
                             top_words(topic, level_trainer.dictionary())});
  }
  if (!bank.topics.empty()) report.part = store_topics(change, scoring_trainer.blank_model(), level);
  change.add_records(kBankPart, report, {bank.last_id});
  change.commit("bank", level_trainer.context(), count_of(report.topics.size(), "topic"));
  report.notes = notes;
  return report;
}

}  // namespace topicsmith
