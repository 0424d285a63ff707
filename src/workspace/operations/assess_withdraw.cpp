#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/assessment_amendment.h"
#include "topicsmith/workspace/assessors.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessWithdrawOperation {
  std::string query;
  std::optional<std::string> assessor;
  std::vector<std::string> documents;

  void declare(OptionTable& add) {
    add("query", query, "The query, which by default goes with all that was found and graded for it",
        {.label = "ID", .required = true});
    add("assessor", assessor, "Only what this person found and graded", {.label = "NAME"});
    add("documents", documents, "Only their grades of these documents", {.flag = "DOCUMENT"});
  }

  [[nodiscard]] Assessment work_of(const std::string& name, const Assessment& now) const {
    Assessment work;
    for (const Judgement& vote : now.judgements) {
      if (vote.assessor != name || vote.query != query) continue;
      if (documents.empty() || std::ranges::count(documents, vote.document) > 0) work.judgements.push_back(vote);
    }
    for (const std::string& id : documents) {
      if (std::ranges::count(work.judgements, id, &Judgement::document) == 0)
        throw Error(quote(name) + " has not graded " + quote(id) + " for that query");
    }
    for (const Answer& answer : now.answers) {
      if (documents.empty() && answer.by_assessor && answer.source == name && answer.query == query)
        work.answers.push_back({name, true, query});
    }
    if (work.judgements.empty() && work.answers.empty()) throw Error(quote(name) + " has not worked on that query");
    return work;
  }

  [[nodiscard]] AssessmentCounts run(const Call& call) const {
    if (!assessor && !documents.empty()) throw UsageError("‹documents› go with ‹assessor›");
    return amend_assessment(Snapshot::read(call.root), [&](const Assessment& now) {
      if (std::ranges::count(now.queries, query, &AssessedQuery::id) == 0)
        throw Error("there is no query " + quote(query));
      AssessmentAmendment amendment;
      if (assessor) {
        amendment.withdrawn = work_of(assessor_named(*assessor, now), now);
      } else {
        amendment.withdrawn.queries.push_back({query});
      }
      return amendment;
    });
  }
};

Operation assess_withdraw_operation() {
  return operation<AssessWithdrawOperation>("Take back a query, an assessor's work on it, or some grades",
                                            "topicsmith assess news withdraw --query q1 --assessor B d7");
}

}  // namespace topicsmith
