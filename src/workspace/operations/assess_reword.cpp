#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/assessment_amendment.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessRewordOperation {
  std::string query;
  std::string text;

  void declare(OptionTable& add) {
    add("query", query, "The query", {.label = "ID", .required = true});
    add("text", text, "Its new words", {.flag = "TEXT", .required = true});
  }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    if (trim(text).empty()) throw UsageError("a query needs some words");
    return amend_assessment(Snapshot::read(call.root), [&](const Assessment& now) {
      const auto old = std::ranges::find(now.queries, query, &AssessedQuery::id);
      if (old == now.queries.end()) throw Error("there is no query " + quote(query));
      if (!old->is_prose) throw Error("that query is made of ready tokens. Withdraw it, and add another");
      AssessmentAmendment amendment;
      amendment.records.queries.push_back({.id = query, .text = text, .tokens = old->tokens});
      for (const Answer& answer : now.answers) {
        if (answer.query == query && !answer.by_assessor)
          amendment.withdrawn.answers.push_back({answer.source, false, query});
      }
      return amendment;
    });
  }
};

Operation assess_reword_operation() {
  return operation<AssessRewordOperation>(
      "Change a query's words. People's finds and grades stay, and the methods must be pooled again",
      "topicsmith assess news reword --query q1 'prices of crude oil'");
}

}  // namespace topicsmith
