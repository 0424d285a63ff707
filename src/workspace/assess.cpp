#include "topicsmith/workspace/assess.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "topicsmith/base/column.h"
#include "topicsmith/base/string_map.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/tables/csv_writer.h"
#include "topicsmith/formats/trec.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/change.h"
#include "topicsmith/workspace/json.h"
#include "topicsmith/workspace/output_files.h"

namespace topicsmith {
namespace {

StringMap<std::size_t> numbers_of(const Corpus& corpus) {
  StringMap<std::size_t> numbers;
  for (std::size_t document = 0; document < corpus.size(); ++document) numbers.emplace(corpus[document].id(), document);
  return numbers;
}

/// What was found and judged would no longer be about it.
void check_queries(const Assessment& added, const Assessment& earlier) {
  for (const AssessedQuery& query : added.queries) {
    const auto known = std::ranges::find(earlier.queries, query.id, &AssessedQuery::id);
    if (known != earlier.queries.end() && (known->text != query.text || known->tokens != query.tokens)) {
      throw Error("the query " + quote(query.id) + " is there already, with other words. Give the new one another id");
    }
  }
}

void check_names(const Assessment& added, const Assessment& all, const Corpus& corpus) {
  const StringMap<std::size_t> documents = numbers_of(corpus);
  std::set<std::string> queries;
  for (const AssessedQuery& query : all.queries) queries.insert(query.id);
  const auto check_query = [&](const std::string& id) {
    if (!queries.contains(id))
      throw Error("there is no query " + quote(id) + ". Add it with: topicsmith assess WS queries FILE");
  };
  const auto check_document = [&](const std::string& id) {
    if (!documents.contains(id)) throw Error("no document has the id " + quote(id));
  };
  for (const Answer& answer : added.answers) {
    check_query(answer.query);
    for (const RankedId& hit : answer.documents) check_document(hit.document);
  }
  for (const Judgement& vote : added.judgements) {
    check_query(vote.query);
    check_document(vote.document);
  }
}

std::string run_file(bool by_assessor, const std::string& name) {
  return fmt::format("{}-{}.trec", by_assessor ? "found" : "run", name);
}

}  // namespace

Assessment load_assessment(const Snapshot& snapshot) {
  // Each part holds one command's records, and its description is the id of the part before.
  std::vector<const Part*> parts;
  for (const Part* part = snapshot.find("assessment"); part != nullptr;) {
    parts.push_back(part);
    const auto previous = parse_count(part->description);
    part = previous ? &snapshot.part(static_cast<PartId>(*previous)) : nullptr;
  }
  Assessment all;
  std::ranges::reverse(parts);
  for (const Part* part : parts) {
    auto [queries, answers, judgements] = parse_json<Assessment>(snapshot.text_of(*part));
    std::ranges::move(queries, std::back_inserter(all.queries));
    std::ranges::move(answers, std::back_inserter(all.answers));
    std::ranges::move(judgements, std::back_inserter(all.judgements));
  }
  Assessment latest;
  latest.merge(std::move(all));
  return latest;
}

AssessmentCounts record_assessment(const std::filesystem::path& root,
                                   FunctionRef<Assessment(const Workspace&, const Assessment&)> make,
                                   const Context& context) {
  Change change(root, false);
  const Workspace workspace(change.state());
  Assessment all = load_assessment(change.state());
  const Assessment added = make(workspace, all);
  check_queries(added, all);
  all.merge(added);
  check_names(added, all, workspace.corpus().documents);

  const Part* previous = change.state().find("assessment");
  const std::string description = previous == nullptr ? "null" : std::to_string(previous->id);
  change.roles()["assessment"] = change.add_text_part("assessment", exact_json(added), description);
  change.commit("assess", context);
  return {all.queries.size(), all.answers.size(), all.judgements.size()};
}

bool has_same_documents(const Assessment& assessment, const Corpus& before, const Corpus& after) {
  const StringMap<std::size_t> old_numbers = numbers_of(before);
  const StringMap<std::size_t> new_numbers = numbers_of(after);
  const auto is_same = [&](const std::string& id) {
    return old_numbers.contains(id) && new_numbers.contains(id) &&
           before[old_numbers.at(id)].text() == after[new_numbers.at(id)].text();
  };
  return std::ranges::all_of(assessment.judgements, is_same, &Judgement::document) &&
         std::ranges::all_of(assessment.answers, [&](const Answer& answer) {
           return std::ranges::all_of(answer.documents, is_same, &RankedId::document);
         });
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
    SearchSettings settings{.hits = depth, .method = method, .explain = false};
    if (method == SearchMethod::kCascade)
      settings.candidates = 100;  // as for ten hits; ten times the depth would keep all
    search_each(workspace, records, settings, keep, context);
  }
  return answers;
}

std::vector<Answer> read_answers(const std::string& path, const Context& context) {
  Reading reading{.context = context};
  std::map<std::pair<std::string, std::string>, std::vector<RankedId>> rankings;  // by tag and query
  for (const TrecLine& line : read_trec_run(file_source(path, context), reading))
    rankings[{line.tag, line.query}].push_back({line.document, line.value});
  std::vector<Answer> answers;
  for (auto& [key, ranking] : rankings) {
    std::ranges::stable_sort(ranking, std::greater(), &RankedId::score);
    answers.push_back({key.first, false, key.second, std::move(ranking)});
  }
  return answers;
}

std::vector<Judgement> read_assessor_judgements(const std::string& path, const std::string& assessor,
                                                const std::optional<std::string>& encoding, const Context& context) {
  Reading reading{{.encoding = encoding}, context};
  std::vector<Judgement> judgements;
  for (const TrecLine& line : read_judgements(file_source(path, context), reading)) {
    judgements.push_back({assessor, line.query, line.document, static_cast<int>(line.value)});
  }
  return judgements;
}

std::vector<PoolItem> items_to_judge(const Workspace& workspace, const std::string& assessor, std::size_t depth) {
  const Assessment assessment = load_assessment(workspace.snapshot());
  if (assessment.answers.empty()) throw Error("there is nothing to judge yet. Run: topicsmith assess WS pool");
  const Corpus& corpus = workspace.corpus().documents;
  const StringMap<std::size_t> numbers = numbers_of(corpus);
  std::vector<PoolItem> items;
  for (const AssessedQuery& query : assessment.queries) {
    for (const std::string& id : assessment.pool(query.id, assessor, depth)) {
      const Document document = corpus[numbers.at(id)];
      items.push_back({query.id, query.text, id, std::string(document.title()),
                       std::string(trim(document.text().substr(document.title().size())))});
    }
  }
  return items;
}

std::string judging_sheet(std::span<const PoolItem> items) {
  constexpr std::size_t kCellBytes = 30'000;  // Excel's limit is 32,767 characters
  CsvText csv;
  for (const char* name : {"query", "document", "grade", "title", "text", "query_text"}) csv.cell(name);
  csv.end_row();
  for (const PoolItem& item : items) {
    csv.inert_cell(sheet_cell(item.query)).inert_cell(sheet_cell(item.document)).cell("");
    for (const std::string* text : {&item.title, &item.text, &item.query_text})
      csv.inert_cell(utf8_prefix(*text, kCellBytes));
    csv.end_row();
  }
  return "\uFEFF" + csv.text();
}

ExportReport export_assessment(const Assessment& assessment, const std::filesystem::path& folder, bool replace,
                               const Context& context) {
  std::vector<OutputFile> files{{"qrels.txt"}};
  for (const auto& [query, grades] : assessment.grades()) {
    for (const auto& [document, grade] : grades) files[0].header += trec_judgement_line(query, document, grade);
  }
  std::map<std::pair<bool, std::string>, std::string> runs;
  for (const Answer& answer : assessment.answers) {
    std::size_t rank = 0;
    for (const RankedId& hit : answer.documents)
      runs[{answer.by_assessor, answer.source}] +=
          trec_run_line(answer.query, hit.document, ++rank, hit.score, answer.source);
  }
  for (auto& [source, text] : runs) {
    std::string name = printable(source.second);
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == ' '; }, '_');
    while (std::ranges::count(files, run_file(source.first, name), &OutputFile::name) > 0) name += '_';
    files.push_back({run_file(source.first, name), std::move(text)});
  }
  return {write_files(files, folder, replace, context)};
}

std::vector<Answer> gather_answers(const AnswerSources& sources, const Workspace& workspace,
                                   std::span<const AssessedQuery> queries, bool to_store, const Context& context) {
  using enum SearchMethod;
  constexpr std::size_t kRunDepth = 1000;  // as is usual for MAP
  const std::vector<SearchMethod> methods = sources.methods.empty() && sources.runs.empty()
                                                ? std::vector{kAuto, kTopics, kCascade, kBm25, kTfIdf}
                                                : sources.methods;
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
        "give --queries to run methods, or --run to score a run; with both, name the methods with --method");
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
