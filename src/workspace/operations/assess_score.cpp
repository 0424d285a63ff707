#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessScoreOperation {
  std::string qrels;
  InputOptions input;
  AnswerSources sources;
  std::size_t depth = 10;

  void declare(OptionTable& add) {
    add("qrels", qrels, "TREC judgements", {.label = "FILE", .required = true, .names_file = is_always_file});
    declare_queries(add, input);
    declare_answer_sources(add, sources);
    add("k", depth, "Hits that precision, recall and nDCG look at", {.flag = "-k", .least = 1});
  }

  [[nodiscard]] AssessmentReport run(const Call& call) const {
    std::optional<InputOptions> queries;
    if (has_documents(input, call.attachments)) queries = with_attachments(input, call.attachments);
    return score_against_qrels(*call.workspace(), qrels, queries, sources, depth, call.context);
  }
};

Operation assess_score_operation() {
  return operation<AssessScoreOperation>("Score methods or runs against ready judgements, and store nothing",
                                         "topicsmith assess news score --queries queries.jsonl --qrels qrels.txt");
}

}  // namespace topicsmith
