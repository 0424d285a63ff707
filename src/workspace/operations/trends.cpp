#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

TrendTable topic_trends(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  if (breakdown.field || breakdown.period || breakdown.most_groups)
    throw UsageError("trends use the dates themselves; `shares` takes a field or a period");
  return trend_table(workspace.population(breakdown, context), context);
}

struct TrendsOperation {
  Breakdown breakdown;

  void declare(OptionTable& add) { declare_breakdown(add, breakdown, false); }

  [[nodiscard]] TrendTable run(const Call& call) const {
    return topic_trends(*call.workspace(), breakdown, call.context);
  }
};

Operation trends_operation() {
  return operation<TrendsOperation>("Show which topics are rising and falling",
                                    "topicsmith trends news --where 'date>=2020'");
}

}  // namespace topicsmith
