#include <algorithm>
#include <iterator>

#include "topicsmith/workspace/assessors.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

struct AssessedDocument {
  std::string id;
  std::string title;
  std::optional<int> grade;
};
TOPICSMITH_MEMBERS(AssessedDocument, id, title, grade)

struct QueryProgress {
  std::string id;
  std::string text;
  bool is_pooled = false;       // some method has answered it
  std::size_t hits = 0;         // the different documents among the methods' first
  std::size_t graded_hits = 0;  // by anyone
  std::size_t grades = 0;       // everyone's
  // The assessor's own.
  std::optional<std::vector<AssessedDocument>> found;
  std::optional<double> seconds;
  std::vector<AssessedDocument> graded;  // in the order of their first grading
  std::vector<std::string> to_grade;
};
TOPICSMITH_MEMBERS(QueryProgress, id, text, is_pooled, hits, graded_hits, grades, found, seconds, graded, to_grade)

struct AssessmentProgress {
  std::optional<std::string> assessor;  // as the records have the name
  std::vector<std::string> assessors;
  std::vector<QueryProgress> queries;
};
TOPICSMITH_MEMBERS(AssessmentProgress, assessor, assessors, queries)

struct AssessProgressOperation {
  std::optional<std::string> assessor;
  std::size_t depth = 20;

  void declare(OptionTable& add) {
    add("assessor", assessor, "Also list what this person has found, has graded and has still to grade",
        {.label = "NAME"});
    add("k", depth, "Hits of each method", {.flag = "-k", .least = 1});
  }

  void count_hits(QueryProgress& progress, const Assessment& all, const Corpus& corpus) const {
    Assessment methods;
    std::ranges::copy_if(all.answers, std::back_inserter(methods.answers),
                         [&](const Answer& answer) { return !answer.by_assessor && answer.query == progress.id; });
    progress.is_pooled = !methods.answers.empty();
    std::set<std::string> graded;
    for (const Judgement& vote : all.judgements) {
      if (vote.query != progress.id) continue;
      ++progress.grades;
      graded.insert(vote.document);
    }
    for (const std::string& id : methods.pool(progress.id, "", depth)) {
      progress.graded_hits += graded.count(id);
      progress.hits += graded.contains(id) || corpus.find(id) ? 1 : 0;  // a removed one can no longer be graded
    }
  }

  void list_work(QueryProgress& progress, const std::string& name, const Assessment& all, const Corpus& corpus) const {
    const auto described = [&](const std::string& id, std::optional<int> grade) {
      const auto number = corpus.find(id);
      return AssessedDocument{id, number ? short_title(corpus[*number]) : "", grade};
    };
    for (const Answer& answer : all.answers) {
      if (!answer.by_assessor || answer.source != name || answer.query != progress.id) continue;
      progress.seconds = answer.seconds;
      auto& found = progress.found.emplace();
      for (const RankedId& hit : answer.documents) found.push_back(described(hit.document, {}));
    }
    for (const Judgement& vote : all.judgements) {
      if (vote.assessor == name && vote.query == progress.id)
        progress.graded.push_back(described(vote.document, vote.grade));
    }
    progress.to_grade = all.pool(progress.id, name, depth);
    std::erase_if(progress.to_grade, [&](const std::string& id) { return !corpus.find(id); });
  }

  [[nodiscard]] AssessmentProgress run(const Call& call) const {
    const auto workspace = call.workspace();
    const Corpus& corpus = workspace->corpus().documents;
    const Assessment all = load_assessment(workspace->snapshot());
    AssessmentProgress progress;
    if (assessor) progress.assessor = assessor_named(*assessor, all);
    std::ranges::copy(assessors_of(all), std::back_inserter(progress.assessors));
    for (const AssessedQuery& query : all.queries) {
      QueryProgress& own = progress.queries.emplace_back(QueryProgress{query.id, query.text});
      count_hits(own, all, corpus);
      if (progress.assessor) list_work(own, *progress.assessor, all, corpus);
    }
    return progress;
  }
};

Operation assess_progress_operation() {
  return operation<AssessProgressOperation>("Show how far the assessment of each query has come");
}

}  // namespace topicsmith
