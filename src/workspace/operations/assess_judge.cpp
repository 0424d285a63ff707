#include "topicsmith/workspace/assessors.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessJudgeOperation {
  std::string assessor;
  std::optional<std::string> path;
  std::optional<std::string> encoding;
  std::vector<std::string> queries;
  std::vector<std::string> documents;
  std::vector<int> grades;

  void declare(OptionTable& add) {
    add("assessor", assessor, "Who judged", {.label = "NAME", .required = true});
    add("path", path, "A filled sheet, or TREC judgements", {.flag = "FILE", .names_file = is_always_file});
    add("encoding", encoding, "The file's encoding, such as cp1251", {.label = "E", .usual = "utf-8"});
    add("grades", grades, "The grades themselves", {.most = 100, .in_command = false});
    add("queries", queries, "The query of each grade", {.in_command = false});
    add("documents", documents, "The document of each grade", {.in_command = false});
  }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    if (queries.size() != grades.size() || documents.size() != grades.size())
      throw UsageError("‹queries›, ‹documents› and ‹grades› must be equally long");
    const auto added = [&](const Assessment& earlier) {
      const std::string name = assessor_named(assessor, earlier);
      Assessment judged;
      if (path) judged.judgements = read_assessor_judgements(*path, name, encoding, call.context);
      for (std::size_t i = 0; i < grades.size(); ++i)
        judged.judgements.push_back({name, queries[i], documents[i], grades[i]});
      return judged;
    };
    return record_assessment(*call.workspace(), added, call.context);
  }
};

Operation assess_judge_operation() {
  return operation<AssessJudgeOperation>("Second task: record an assessor's grades",
                                         "topicsmith assess news judge --assessor B b.csv");
}

}  // namespace topicsmith
