#include "topicsmith/workspace/compare.h"

#include "topicsmith/store/stored_model.h"

namespace topicsmith {

Comparison compare(const std::filesystem::path& root, std::optional<std::string> first,
                   std::optional<std::string> second, std::optional<int> level, const Context& context) {
  const Snapshot snapshot = Snapshot::read(root);
  if (!first || !second) {
    const ModelInfo current = model_info(snapshot);
    if (!first && !current.parent)
      throw UsageError("the workspace has one model. Name another workspace to compare it with");
    if (!first) first = std::to_string(*current.parent);
    if (!second) second = std::to_string(current.version);
  }
  const Model first_model = load_model_or_workspace(snapshot, *first);
  const Model second_model = load_model_or_workspace(snapshot, *second);
  return {*first, *second, match_topics(first_model, second_model, level, context)};
}

}  // namespace topicsmith
