#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/search/assessment.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith {

/// The records of every assessment command so far.
Assessment load_assessment(const Snapshot& snapshot);

/// Whether every document that the records name is in both, with one text.
bool has_same_documents(const Assessment& assessment, const Corpus& before, const Corpus& after);

struct AssessmentCounts {
  std::size_t queries = 0;
  std::size_t answers = 0;
  std::size_t judgements = 0;
};

/// Adds what `make` returns, as one revision, and gives the new totals. `make` sees the records so far. Every query and
/// document that is named must exist.
AssessmentCounts record_assessment(const std::filesystem::path& root,
                                   FunctionRef<Assessment(const Workspace&, const Assessment&)> make,
                                   const Context& context = {});

std::vector<AssessedQuery> assessed_queries(std::span<const Record> records);

/// Each method's first `depth` hits for each query, with the time that it took.
std::vector<Answer> run_methods(const Workspace& workspace, std::span<const AssessedQuery> queries,
                                std::span<const SearchMethod> methods, std::size_t depth, const Context& context = {});

/// A TREC run's rankings, each under its tag.
std::vector<Answer> read_answers(const std::string& path, const Context& context = {});

/// TREC judgements or a filled sheet, as one assessor's.
std::vector<Judgement> read_assessor_judgements(const std::string& path, const std::string& assessor,
                                                const std::optional<std::string>& encoding = {},
                                                const Context& context = {});

struct AnswerSources {
  std::vector<SearchMethod> methods;  // with none and no runs, all five
  std::vector<std::string> runs;      // TREC files
};

/// With `to_store`, a run is always named after its file too.
std::vector<Answer> gather_answers(const AnswerSources& sources, const Workspace& workspace,
                                   std::span<const AssessedQuery> queries, bool to_store, const Context& context = {});

/// What an assessor found on their own.
Answer found_by(const std::string& assessor, const std::string& query, std::span<const std::string> documents,
                std::optional<double> seconds);

/// Of the stored records. Throws if there are none.
AssessmentReport assessment_report(const Snapshot& snapshot, std::size_t depth);

/// Of methods or runs against ready judgements; nothing is stored.
AssessmentReport score_against_qrels(const Workspace& workspace, const std::string& qrels,
                                     const std::optional<InputOptions>& queries, const AnswerSources& sources,
                                     std::size_t depth, const Context& context = {});

/// One document to judge, with nothing of its origin.
struct PoolItem {
  std::string query;
  std::string query_text;
  std::string document;
  std::string title;
  std::string text;
};

std::vector<PoolItem> items_to_judge(const Workspace& workspace, const std::string& assessor, std::size_t depth);

/// Those as CSV for a spreadsheet, with an empty column for the grades.
std::string judging_sheet(std::span<const PoolItem> items);

/// Writes qrels.txt, from the majority, and a run for each method and assessor.
ExportReport export_assessment(const Assessment& assessment, const std::filesystem::path& folder, bool replace,
                               const Context& context = {});

}  // namespace topicsmith
