#include <fmt/core.h>

#include <array>

#include "topicsmith/api/operation.h"
#include "topicsmith/workspace/assess.h"

namespace topicsmith {
namespace {

AnswerSources sources_of(Arguments& given) {
  AnswerSources sources{.runs = given.paths("runs")};
  for (const std::string& name : given.texts("methods")) sources.methods.push_back(parse_search_method(name));
  return sources;
}

std::string record(Call& call, FunctionRef<Assessment(const Workspace&, const Assessment&)> make) {
  return display_json(record_assessment(call.root(), make, call.context));
}

std::string add_queries(Call& call) {
  const InputOptions input = input_of(call.arguments, call.attachments);
  std::vector<Record> typed;
  for (auto& [id, text] : call.arguments.pairs("texts"))
    typed.push_back({.id = std::move(id), .text = std::move(text)});
  return record(call, [&](const Workspace& workspace, const Assessment&) {
    return Assessment{assessed_queries(typed.empty() ? read_queries(workspace, input, call.context) : typed)};
  });
}

std::string list_queries(Call& call) {
  const Assessment assessment = load_assessment(Snapshot::read(call.root()));
  return fmt::format(R"({{"queries":{},"answers":{},"judgements":{}}})", display_json(assessment.queries),
                     assessment.answers.size(), assessment.judgements.size());
}

std::string add_found(Call& call) {
  Arguments& given = call.arguments;
  const Answer answer =
      found_by(given.required("assessor"), given.required("query"), given.texts("documents"), given.number("seconds"));
  if (answer.seconds && *answer.seconds <= 0) throw UsageError("seconds takes a number above 0");
  return record(call, [&](const Workspace&, const Assessment&) { return Assessment{.answers = {answer}}; });
}

std::string add_pool(Call& call) {
  const AnswerSources sources = sources_of(call.arguments);
  return record(call, [&](const Workspace& workspace, const Assessment& earlier) {
    return Assessment{.answers = gather_answers(sources, workspace, earlier.queries, true, call.context)};
  });
}

std::string add_judgements(Call& call) {
  Arguments& given = call.arguments;
  const std::string assessor = given.required("assessor");
  const std::optional<std::string> path = given.path("path");
  const std::optional<std::string> encoding = given.text("encoding");
  const std::vector<std::string> queries = given.texts("queries");
  const std::vector<std::string> documents = given.texts("documents");
  const std::vector<int> grades = given.integers("grades", 0, 100);
  if (queries.size() != grades.size() || documents.size() != grades.size())
    throw UsageError("queries, documents and grades must be equally long");
  Assessment added;
  if (path) added.judgements = read_assessor_judgements(*path, assessor, encoding, call.context);
  for (std::size_t i = 0; i < grades.size(); ++i)
    added.judgements.push_back({assessor, queries[i], documents[i], grades[i]});
  return record(call, [&](const Workspace&, const Assessment&) { return added; });
}

std::string run_sheet(Call& call) {
  const std::string assessor = call.arguments.required("assessor");
  const std::size_t depth = call.arguments.count("k", 20, 1);
  const std::optional<std::string> query = call.arguments.text("query");
  std::vector<PoolItem> items = items_to_judge(*call.workspace(), assessor, depth);
  std::erase_if(items, [&](const PoolItem& item) { return query && item.query != *query; });
  return fmt::format(R"({{"items":{}}})", display_json(items));
}

std::string run_assessment_report(Call& call) {
  const std::size_t depth = call.arguments.count("k", 10, 1);
  return display_json(assessment_report(Snapshot::read(call.root()), depth));
}

std::string run_qrels(Call& call) {
  std::optional<InputOptions> queries = input_of(call.arguments, call.attachments);
  if (queries->paths.empty() && !queries->in_memory && !queries->token_lists) queries.reset();
  const std::string qrels = call.arguments.required_path("qrels");
  const AnswerSources sources = sources_of(call.arguments);
  const std::size_t depth = call.arguments.count("k", 10, 1);
  return display_json(score_against_qrels(*call.workspace(), qrels, queries, sources, depth, call.context));
}

std::string run_assessment_export(Call& call) {
  const std::string folder = call.arguments.required_path("folder");
  const bool replace = call.arguments.flag("force");
  return display_json(export_assessment(load_assessment(Snapshot::read(call.root())), folder, replace, call.context));
}

}  // namespace

std::span<const Operation> assessment_operations() {
  static constexpr auto kOperations = std::to_array<Operation>({
      {"assess_queries", add_queries},
      {"assess_list", list_queries},
      {"assess_found", add_found},
      {"assess_pool", add_pool},
      {"assess_judge", add_judgements},
      {"assess_sheet", run_sheet},
      {"assess_report", run_assessment_report},
      {"assess_score", run_qrels},
      {"assess_export", run_assessment_export},
  });
  return kOperations;
}

}  // namespace topicsmith
