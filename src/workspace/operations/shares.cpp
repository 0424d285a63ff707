#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

ShareTable topic_shares(const Workspace& workspace, const Breakdown& breakdown, const Context& context) {
  return share_table(workspace.population(breakdown, context), context);
}

struct SharesOperation {
  Breakdown breakdown;

  void declare(OptionTable& add) { declare_breakdown(add, breakdown, true); }

  [[nodiscard]] ShareTable run(const Call& call) const {
    return topic_shares(*call.workspace(), breakdown, call.context);
  }
};

Operation shares_operation() {
  return operation<SharesOperation>("Show the topics' shares by period, by a field's values, or by both",
                                    "topicsmith shares news t7 --period month\n"
                                    "topicsmith shares news --by country --period year --csv");
}

}  // namespace topicsmith
