#include <utility>

#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/bank_change.h"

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

struct BankTakeOperation {
  std::string source;

  void declare(OptionTable& add) {
    add("source", source,
        "The workspace whose bank to add; a topic with most of its weight on words that are not here stays out",
        {.flag = "--from", .label = "WS", .required = true, .names_file = is_always_file});
  }

  [[nodiscard]] BankReport run(const Call& call) const { return take_bank(call.root, source, call.context); }
};

Operation bank_take_operation() {
  return operation<BankTakeOperation>("Add the topics of another workspace's bank",
                                      "topicsmith bank news --from archive");
}

}  // namespace topicsmith
