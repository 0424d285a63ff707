#include "topicsmith/workspace/assessors.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessFoundOperation {
  std::string assessor;
  std::string query;
  std::vector<std::string> documents;
  std::optional<double> seconds;

  void declare(OptionTable& add) {
    add("assessor", assessor, "Who searched", {.label = "NAME", .required = true});
    add("query", query, "For what", {.label = "ID", .required = true});
    add("documents", documents, "The ids of the documents", {.flag = "DOCUMENT"});
    add("seconds", seconds, "How long it took", {.in_command = false});
  }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    if (seconds && *seconds <= 0) throw UsageError("‹seconds› takes a number above 0");
    const auto added = [&](const Assessment& earlier) {
      return Assessment{.answers = {found_by(assessor_named(assessor, earlier), query, documents, seconds)}};
    };
    return record_assessment(*call.workspace(), added, call.context);
  }
};

Operation assess_found_operation() {
  return operation<AssessFoundOperation>("First task: record what an assessor found on their own",
                                         "topicsmith assess news found --assessor A --query q1 --minutes 25 d7 d12");
}

}  // namespace topicsmith
