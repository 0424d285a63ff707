#include "topicsmith/store/stored_model.h"
#include "topicsmith/workspace/calls/operation.h"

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

struct CompareOperation {
  static constexpr bool kIsHeavy = true;

  std::optional<std::string> first;
  std::optional<std::string> second;
  std::optional<int> level;

  void declare(OptionTable& add) {
    add("first", first, "A version such as 2, a trial such as trial-12, or another workspace",
        {.flag = "FIRST", .usual = "the last model but one", .names_file = is_other_workspace});
    add("second", second, "The same",
        {.flag = "SECOND", .usual = "the current model", .names_file = is_other_workspace});
    declare_level(add, level);
  }

  [[nodiscard]] Comparison run(const Call& call) const {
    return compare(call.root, first, second, level, call.context);
  }
};

Operation compare_operation() {
  return operation<CompareOperation>("Match two models topic by topic", "topicsmith compare news 1 trial-12");
}

}  // namespace topicsmith
