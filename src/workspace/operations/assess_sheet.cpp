#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessSheetOperation {
  std::string assessor;
  std::size_t depth = 20;
  std::optional<std::string> query;

  void declare(OptionTable& add) {
    add("assessor", assessor, "Who will judge", {.label = "NAME", .required = true});
    add("k", depth, "Hits of each method", {.flag = "-k", .least = 1});
    add("query", query, "For this query alone", {.label = "ID"});
  }

  [[nodiscard]] JudgingSheet run(const Call& call) const {
    JudgingSheet sheet{items_to_judge(*call.workspace(), assessor, depth)};
    std::erase_if(sheet.items, [&](const PoolItem& item) { return query && item.query != *query; });
    return sheet;
  }
};

Operation assess_sheet_operation() {
  return operation<AssessSheetOperation>("List what an assessor has still to judge, with nothing of its origin",
                                         "topicsmith assess news sheet --assessor B > b.csv");
}

}  // namespace topicsmith
