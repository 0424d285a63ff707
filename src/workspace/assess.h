#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/search/assessment_files.h"
#include "topicsmith/store/stored_assessment.h"
#include "topicsmith/workspace/search.h"

namespace topicsmith {

/// As save_assessment. Many may do so at once, also while another command changes the workspace.
AssessmentCounts record_assessment(const Workspace& workspace, FunctionRef<Assessment(const Assessment& earlier)> make,
                                   const Context& context = {});

std::vector<AssessedQuery> assessed_queries(std::span<const Record> records);

struct AnswerSources {
  std::vector<SearchMethod> methods;  // with none and no runs, all that apply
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

std::vector<PoolItem> items_to_judge(const Workspace& workspace, const std::string& assessor, std::size_t depth);

struct JudgingSheet {
  std::vector<PoolItem> items;
};

struct QueryList {
  std::vector<AssessedQuery> queries;
  std::size_t answers = 0;
  std::size_t judgements = 0;
};

}  // namespace topicsmith
