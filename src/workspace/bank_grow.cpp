#include <utility>

#include "topicsmith/workspace/bank_change.h"

namespace topicsmith {

BankReport grow_bank(const std::filesystem::path& root, GrowBankSettings settings, const Context& context) {
  BankSettings& rules = settings.bank;
  if (rules.most_models < 1 || rules.most_models > 10'000) throw UsageError("--models must be from 1 to 10000");
  if (rules.per_model && !rules.good.is_percentile)
    throw UsageError("--per-model goes with a percentile, such as --good 90%");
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

}  // namespace topicsmith
