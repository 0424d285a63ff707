#include <utility>

#include "topicsmith/workspace/bank_change.h"

namespace topicsmith {

BankReport take_bank(const std::filesystem::path& root, const std::filesystem::path& other, const Context& context) {
  const Snapshot source = Snapshot::read(other);
  (void)stored_bank(source);
  BankChange opened(root, {}, context);
  Bank bank = opened.load(opened.change.state());
  const Bank offered = opened.load(source);
  if (offered.topics.empty()) throw Error("these documents lack the words of every topic of that bank");
  take_new_topics(bank, offered, opened.level_trainer.dictionary());
  const TopicMeasure judged_by;
  score_bank(bank, opened.level_trainer, judged_by);
  return opened.commit(std::move(bank), {.measure = judged_by.name()});
}

}  // namespace topicsmith
