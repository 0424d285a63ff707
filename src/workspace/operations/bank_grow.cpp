#include <utility>

#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/steps/bank_change.h"

namespace topicsmith {

BankReport grow_bank(const std::filesystem::path& root, GrowBankSettings settings, const Context& context) {
  BankSettings& rules = settings.bank;
  if (rules.most_models < 1 || rules.most_models > 10'000) throw UsageError("‹models› must be from 1 to 10000");
  if (rules.per_model && !rules.good.is_percentile)
    throw UsageError("‹per_model› goes with a percentile, such as ‹good=90%›");
  BankChange opened(root, std::move(settings.model), context);
  if (opened.settings.topics.empty()) {
    const std::optional<ModelInfo> current = describe(opened.change.state()).model;
    opened.settings.topics = {current ? current->levels.back().topics : 20};
  }
  const std::vector<Topic> topics = opened.level_trainer.usual_topics();
  rules.subjects = subject_count(topics);
  rules.backgrounds = topics.size() - rules.subjects;
  Bank bank = settings.fresh ? Bank() : opened.load(opened.change.state());
  score_bank(bank, opened.level_trainer, rules.judged_by);
  BankGrowth growth = grow_bank(bank, opened.level_trainer, rules);
  return opened.commit(std::move(bank), {.measure = rules.judged_by.name(), .growth = std::move(growth)});
}

struct BankGrowOperation {
  GrowBankSettings settings;
  std::optional<int> models;
  std::optional<Cut> good;

  void declare(OptionTable& add) {
    add("models", models, "Train exactly this many", {.usual = "until the bank stops growing, at most 50"});
    declare_topic_measure(add, settings.bank.judged_by);
    declare_cut(add, "good", good, "A topic is good from this score, or this percentile of base models' topics", "50%");
    add("per_model", settings.bank.per_model, "That percentile is of each model's own topics");
    add("fresh", settings.fresh, "Empty the bank first");
    declare_training(add, settings.model);
    add.remove("checkpoint_every");
  }

  [[nodiscard]] BankReport run(const Call& call) const {
    GrowBankSettings whole = settings;
    whole.model = with_attachments(settings.model, call.attachments);
    whole.bank.judged_by.own = call.attachments.judge;
    whole.bank.good = good.value_or(whole.bank.good);
    whole.bank.train_exactly(models);
    return grow_bank(call.root, whole, call.context);
  }
};

Operation bank_grow_operation() {
  return operation<BankGrowOperation>("Collect the good topics of many models", "topicsmith bank news --topics 30");
}

}  // namespace topicsmith
