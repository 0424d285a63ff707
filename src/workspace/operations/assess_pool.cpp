#include <algorithm>

#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessPoolOperation {
  AnswerSources sources;
  bool only_new = false;

  void declare(OptionTable& add) {
    declare_answer_sources(add, sources);
    add("only_new", only_new, "Only for the queries that no method has answered yet");
  }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    const auto workspace = call.workspace();
    const auto added = [&](const Assessment& earlier) {
      std::vector<AssessedQuery> queries = earlier.queries;
      const auto is_answered = [&](const AssessedQuery& query) {
        return std::ranges::any_of(
            earlier.answers, [&](const Answer& answer) { return !answer.by_assessor && answer.query == query.id; });
      };
      if (only_new && std::erase_if(queries, is_answered) > 0 && queries.empty()) return Assessment();
      return Assessment{.answers = gather_answers(sources, *workspace, queries, true, call.context)};
    };
    return record_assessment(*workspace, added, call.context);
  }
};

Operation assess_pool_operation() {
  return operation<AssessPoolOperation>("Run the methods on the queries, and keep their hits for judging",
                                        "topicsmith assess news pool");
}

}  // namespace topicsmith
