#pragma once

#include <algorithm>
#include <cmath>

#include "console.h"
#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/assess.h"
#include "topicsmith/workspace/assigning.h"
#include "topicsmith/workspace/banking.h"
#include "topicsmith/workspace/changes.h"
#include "topicsmith/workspace/compare.h"
#include "topicsmith/workspace/editing.h"
#include "topicsmith/workspace/export.h"
#include "topicsmith/workspace/findings.h"
#include "topicsmith/workspace/history.h"
#include "topicsmith/workspace/infer.h"
#include "topicsmith/workspace/label.h"
#include "topicsmith/workspace/map.h"
#include "topicsmith/workspace/marking.h"
#include "topicsmith/workspace/methods/command_lines.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/preview.h"
#include "topicsmith/workspace/prune.h"
#include "topicsmith/workspace/removal.h"
#include "topicsmith/workspace/reviewing.h"
#include "topicsmith/workspace/score.h"
#include "topicsmith/workspace/search.h"
#include "topicsmith/workspace/story.h"
#include "topicsmith/workspace/topics.h"
#include "topicsmith/workspace/tune.h"
#include "topicsmith/workspace/views.h"

// How each result reads as text; see printing/.
namespace topicsmith::cli {

void print_info(Console& console, const WorkspaceInfo& info);
void print_workspace(Console& console, const WorkspaceInfo& info);
void print_preview(Console& console, const Preview& preview);
void print_topics(Console& console, const TopicList& list);
void print_hits(Console& console, const SearchResult& result);
void print_each_query(Console& console, const SearchResults& results);
void print_document(Console& console, const DocumentView& view);
void print_inference(Console& console, const Inference& inference);
void print_shares(Console& console, const ShareTable& table);
void print_trends(Console& console, const TrendTable& table);
void print_effects(Console& console, const EffectTable& table);
void print_drift(Console& console, const WordTable& table);
void print_figure(Console& console, const Figure& figure);
void print_map(Console& console, const PlacedDocuments& map);
void print_findings(Console& console, const Findings& findings);
void print_changes(Console& console, const ChangeReport& report);
void print_adoption(Console& console, const AdoptReport& report);
void print_assessment(Console& console, const AssessmentReport& report);
void print_assessment_counts(Console& console, const AssessmentCounts& counts);
void print_judging_sheet(Console& console, const JudgingSheet& sheet);
void print_scores(Console& console, const ScoreReport& report);
void print_count(Console& console, const CountReport& report);
void print_tuning(Console& console, const ExperimentReport& report);
void print_experiments(Console& console, const ExperimentList& list);
void print_comparison(Console& console, const Comparison& comparison);
void print_models(Console& console, const ModelList& list);
void print_review(Console& console, const ReviewSheet& sheet);
void print_marks(Console& console, const MarkList& list);
void print_assigned(Console& console, const CorrectionList& list);
void print_unassigned(Console& console, const CorrectionList& list);
void print_corrections(Console& console, const CorrectionList& list);
void print_edit(Console& console, const EditReport& report);
void print_bank(Console& console, const BankReport& report);
void print_bank_scores(Console& console, const BankComparison& comparison);
void print_history(Console& console, const History& history);
void print_story(Console& console, const Story& story);
void print_removal(Console& console, const RemovalReport& report);
void print_undo(Console& console, const UndoReport& report);
void print_pruning(Console& console, const PruneReport& report);
void print_export(Console& console, const ExportReport& report);
void print_labelling(Console& console, const Labelling& report);
void print_verification(Console& console, const VerifyReport& report);

/// Keeps lines and tabs, and replaces the other control characters, which a terminal would act on.
std::string without_controls(std::string_view text);

/// So that a printed command can be pasted into a shell.
std::string workspace_word(const Console& console);

/// In three or four digits; "–" if it is undefined.
std::string number_text(std::optional<double> value);

std::string words_text(std::span<const WeightedWord> words);

/// "hotels 41% · flights 22%", without those under half a percent.
std::string percents_text(std::span<const WeightedWord> words);

/// "strong support: orbit (312 documents, NPMI 0.41), …"
std::string support_text(const SeedSupport& support);

/// "t3 space, launch 62% · t9 …"
std::string shares_text(std::span<const TopicShare> shares);

/// "  [good]  [already seen: m3 bad]", or nothing.
std::string marks_text(const std::optional<MarkSummary>& mark, const std::optional<MarkSummary>& seen);

}  // namespace topicsmith::cli
