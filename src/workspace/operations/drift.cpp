#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

WordTable topic_drift(const Workspace& workspace, const Breakdown& breakdown, std::size_t words,
                      const Context& context) {
  if (breakdown.topics.empty()) throw UsageError("name a topic");
  if (breakdown.field && breakdown.period) throw UsageError("give ‹by› or ‹period›, not both");
  return drift_table(workspace.population(breakdown, context), words, context);
}

struct DriftOperation {
  static constexpr bool kIsHeavy = true;

  Breakdown breakdown;
  std::size_t words = 10;

  void declare(OptionTable& add) {
    declare_breakdown(add, breakdown, true);
    add("words", words, "Words for each group");
  }

  [[nodiscard]] WordTable run(const Call& call) const {
    return topic_drift(*call.workspace(), breakdown, words, call.context);
  }
};

Operation drift_operation() {
  return operation<DriftOperation>("Show how a topic's words differ by period or by a field",
                                   "topicsmith drift news t7 --period year");
}

}  // namespace topicsmith
