#include "topicsmith/workspace/prevalence.h"

namespace topicsmith {

WordTable topic_drift(const Workspace& workspace, const Breakdown& breakdown, std::size_t words,
                      const Context& context) {
  if (breakdown.topics.empty()) throw UsageError("name a topic");
  return drift_table(workspace.population(breakdown, context), words, context);
}

}  // namespace topicsmith
