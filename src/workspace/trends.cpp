#include "topicsmith/workspace/prevalence.h"

namespace topicsmith {

TrendTable topic_trends(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  if (breakdown.field || breakdown.period || breakdown.most_groups)
    throw UsageError("trends use the dates themselves; `shares` takes a field or a period");
  return trend_table(workspace.population(breakdown, context), context);
}

}  // namespace topicsmith
