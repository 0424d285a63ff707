#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessReportOperation {
  std::size_t depth = 10;

  void declare(OptionTable& add) {
    add("k", depth, "Hits that precision, recall and nDCG look at", {.flag = "-k", .least = 1});
  }

  [[nodiscard]] AssessmentReport run(const Call& call) const {
    return assessment_report(Snapshot::read(call.root), depth);
  }
};

Operation assess_report_operation() {
  return operation<AssessReportOperation>("Score the methods and the assessors", "topicsmith assess news report");
}

}  // namespace topicsmith
