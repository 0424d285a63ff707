#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/banking.h"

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

}  // namespace topicsmith
