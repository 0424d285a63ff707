#include "topicsmith/workspace/prevalence.h"

namespace topicsmith {

ShareTable topic_shares(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  return share_table(workspace.population(breakdown, context), context);
}

}  // namespace topicsmith
