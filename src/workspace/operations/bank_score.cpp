#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

BankComparison score_at_bank(const std::filesystem::path& root, const std::optional<std::string>& model,
                             std::optional<int> level) {
  const Snapshot snapshot = Snapshot::read(root);
  const BankReport stored = stored_bank(snapshot);
  if (stored.topics.empty()) throw Error("the bank is empty");
  const Model scored = model ? load_model_or_workspace(snapshot, *model) : load_model(snapshot);
  return compare_with_bank(scored, scored.levels[level_index(scored, level)],
                           load_model_as_stored(snapshot, snapshot.part(stored.part)));
}

struct BankScoreOperation {
  static constexpr bool kIsHeavy = true;

  std::optional<std::string> model;
  std::optional<int> level;

  void declare(OptionTable& add) {
    add("of", model, "A version, a trial or another workspace",
        {.label = "MODEL", .usual = "the current model", .names_file = is_other_workspace});
    declare_level(add, level);
  }

  [[nodiscard]] BankComparison run(const Call& call) const { return score_at_bank(call.root, model, level); }
};

Operation bank_score_operation() {
  return operation<BankScoreOperation>("Score a model against the bank", "topicsmith bank news --score");
}

}  // namespace topicsmith
