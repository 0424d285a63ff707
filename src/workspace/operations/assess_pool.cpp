#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessPoolOperation {
  AnswerSources sources;

  void declare(OptionTable& add) { declare_answer_sources(add, sources); }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    const auto workspace = call.workspace();
    const auto added = [&](const Assessment& earlier) {
      return Assessment{.answers = gather_answers(sources, *workspace, earlier.queries, true, call.context)};
    };
    return record_assessment(*workspace, added, call.context);
  }
};

Operation assess_pool_operation() {
  return operation<AssessPoolOperation>("Run the methods on the queries, and keep their hits for judging",
                                        "topicsmith assess news pool");
}

}  // namespace topicsmith
