#include "topicsmith/workspace/assess.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/assessors.h"

namespace topicsmith {
namespace {

/// Each method's first `depth` hits for each query, with the time that it took.
std::vector<Answer> run_methods(const Workspace& workspace, std::span<const AssessedQuery> queries,
                                std::span<const SearchMethod> methods, std::size_t depth, const Context& context) {
  if (queries.empty()) throw Error("there are no queries yet. Add them with: topicsmith assess WS queries FILE");
  std::vector<Record> records;
  for (const AssessedQuery& query : queries) {
    Record& record = records.emplace_back(
        Record{.id = query.id, .text = query.text, .title_bytes = query.title_bytes, .is_prose = query.is_prose});
    for (const auto& [modality, text, weight] : query.tokens)
      record.tokens.push_back({text, record.modality_index(modality), weight});
  }
  std::vector<Answer> answers;
  for (const SearchMethod method : methods) {
    const auto keep = [&](const SearchResult& result) {
      Answer& answer =
          answers.emplace_back(Answer{std::string(name_of(method)), false, *result.query, {}, result.seconds});
      for (const Hit& hit : result.hits) answer.documents.push_back({hit.id, hit.score});
    };
    SearchSettings settings{.hits = depth, .method = method, .explain = false, .unfold = true};
    if (method == SearchMethod::kCascade)
      settings.candidates = 100;  // as for ten hits; ten times the depth would keep all
    search_each(workspace, records, settings, keep, context);
  }
  return answers;
}

}  // namespace

AssessmentCounts record_assessment(const Workspace& workspace, FunctionRef<Assessment(const Assessment&)> make,
                                   const Context& context) {
  return save_assessment(workspace.snapshot(), workspace.corpus().documents, make, context);
}

std::vector<AssessedQuery> assessed_queries(std::span<const Record> records) {
  std::vector<AssessedQuery> queries;
  for (const Record& record : records) {
    AssessedQuery& query = queries.emplace_back(record.id, record.text, record.title_bytes, record.is_prose);
    for (const GivenToken& token : record.tokens)
      query.tokens.emplace_back(record.modalities[token.modality], token.text, token.weight);
  }
  return queries;
}

std::vector<PoolItem> items_to_judge(const Workspace& workspace, const std::string& assessor, std::size_t depth) {
  const Assessment assessment = load_assessment(workspace.snapshot());
  if (assessment.answers.empty()) throw Error("there is nothing to judge yet. Run: topicsmith assess WS pool");
  const Corpus& corpus = workspace.corpus().documents;
  const std::string name = assessor_named(assessor, assessment);
  std::vector<PoolItem> items;
  for (const AssessedQuery& query : assessment.queries) {
    for (const std::string& id : assessment.pool(query.id, name, depth)) {
      const auto number = corpus.find(id);
      if (!number) continue;  // it was removed
      const Document document = corpus[*number];
      items.push_back({query.id, query.text, id, document.title(),
                       std::string(trim(document.text().substr(document.title_bytes())))});
    }
  }
  return items;
}

std::vector<Answer> gather_answers(const AnswerSources& sources, const Workspace& workspace,
                                   std::span<const AssessedQuery> queries, bool to_store, const Context& context) {
  using enum SearchMethod;
  constexpr std::size_t kRunDepth = 1000;  // as is usual for MAP
  std::vector<SearchMethod> methods = sources.methods;
  if (methods.empty() && sources.runs.empty()) {
    methods = {kAuto, kTopics, kCascade, kBm25, kTfIdf};
    const auto& embedder = workspace.indexed().embedder;
    if (embedder && embedder(context) != nullptr) methods.push_back(kVectors);
  }
  std::vector<Answer> answers;
  if (!methods.empty()) answers = run_methods(workspace, queries, methods, kRunDepth, context);
  for (const std::string& path : sources.runs) {
    std::vector<Answer> read = read_answers(path, context);
    for (Answer& answer : read) {
      // Runs of one method with different options have one tag.
      if (to_store || std::ranges::count(answers, answer.source, &Answer::source) > 0) {
        answer.source += " (" + std::filesystem::path(path).filename().native() + ")";
      }
    }
    std::ranges::move(read, std::back_inserter(answers));
  }
  return answers;
}

Answer found_by(const std::string& assessor, const std::string& query, std::span<const std::string> documents,
                std::optional<double> seconds) {
  Answer answer{assessor, true, query, {}, seconds};
  for (const std::string& id : documents) {
    if (std::ranges::count(answer.documents, id, &RankedId::document) == 0) answer.documents.push_back({id, 1});
  }
  return answer;
}

AssessmentReport assessment_report(const Snapshot& snapshot, std::size_t depth) {
  const Assessment assessment = load_assessment(snapshot);
  if (assessment.answers.empty()) throw Error("there is nothing to report yet. See: topicsmith assess --help");
  return report_on(assessment, depth);
}

AssessmentReport score_against_qrels(const Workspace& workspace, const std::string& qrels,
                                     const std::optional<InputOptions>& queries, const AnswerSources& sources,
                                     std::size_t depth, const Context& context) {
  if (queries.has_value() != (!sources.methods.empty() || sources.runs.empty())) {
    throw UsageError(
        "give queries to run methods, or ‹runs› to score a run; with both, name the methods with ‹methods›");
  }
  std::vector<AssessedQuery> read;
  if (queries) read = assessed_queries(read_queries(workspace, *queries, context));
  Assessment assessment;
  assessment.merge(
      {{}, gather_answers(sources, workspace, read, false, context), read_assessor_judgements(qrels, "", {}, context)});
  AssessmentReport report = report_on(assessment, depth);
  if (std::ranges::all_of(report.methods, [](const SourceScores& row) { return row.unanswered == row.queries; })) {
    throw Error("no query has both results and a relevant document. Check that their ids are the same in both files");
  }
  return report;
}

}  // namespace topicsmith
