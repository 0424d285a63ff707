#include "topicsmith/store/json.h"

#include <fmt/core.h>

#include <cmath>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_json.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/assess.h"
#include "topicsmith/workspace/banking.h"
#include "topicsmith/workspace/compare.h"
#include "topicsmith/workspace/editing.h"
#include "topicsmith/workspace/history.h"
#include "topicsmith/workspace/infer.h"
#include "topicsmith/workspace/marking.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/prune.h"
#include "topicsmith/workspace/score.h"
#include "topicsmith/workspace/tune.h"
#include "topicsmith/workspace/views.h"

namespace topicsmith {

// Reports
inline void to_json(Json& json, const Fields& value) { json = Json::parse(value.json.empty() ? "{}" : value.json); }
TOPICSMITH_TO_JSON(ImportReport, formats, read, added, empty, duplicates, skipped, skipped_kinds, languages)
TOPICSMITH_TO_JSON(WorkspaceInfo, documents, empty, duplicates, tokens, vocabulary, language, modalities, dictionary,
                   cooccurrences, profiles, own_tokenizer, model, format_version, imported, notes)
TOPICSMITH_TO_JSON(WeightedWord, word, weight)
TOPICSMITH_TO_JSON(TypicalDocument, id, title, weight)
TOPICSMITH_TO_JSON(MarkSummary, id, verdict, by_person, name, note)
TOPICSMITH_TO_JSON(TopicSummary, id, level, name, background, dead, share, parents, parent_weights, words, modalities,
                   spending, documents, seeds, mark, seen)
TOPICSMITH_TO_JSON(TopicList, topics)
TOPICSMITH_TO_JSON(TopicShare, id, name, weight)
TOPICSMITH_TO_JSON(TextSegment, begin, end, topic, name, text)
TOPICSMITH_TO_JSON(InferredDocument, id, empty, known, unknown, topics, theta, predicted, segments, thin)
TOPICSMITH_TO_JSON(MeasureReport, name, value, better, meaning, undefined)
TOPICSMITH_TO_JSON(TopicScores, id, name, dead, label, scores)
TOPICSMITH_TO_JSON(ScoreReport, model, level, counting, top_words, scores, measures, topics, notes)
TOPICSMITH_TO_JSON(CurveShape, kind, band, best)
TOPICSMITH_TO_JSON(Criterion, name, direction, mean, shape, curves, shapes, best_mean, best_deviation)
inline void to_json(Json& json, const CountReport& value) {
  const Recommendation& advice = value.recommendation;
  json = {{"recommended", advice.range},
          {"reason", advice.reason},
          {"agreeing", advice.agreeing},
          {"disagreeing", advice.disagreeing}};
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOPICSMITH_WRITE_FIELD, topics, vocabulary, criteria, renormalization))
}
TOPICSMITH_TO_JSON(ComparedTopic, id, name, own_words)
TOPICSMITH_TO_JSON(TopicPair, first, second, distance, shared_words)
TOPICSMITH_TO_JSON(Comparison, first, second, pairs)
TOPICSMITH_TO_JSON(ExperimentList, experiments)
TOPICSMITH_TO_JSON(Hit, id, score, title, date, snippet, topics, words, fields, duplicate_of, matches)
TOPICSMITH_TO_JSON(HitGroup, topic, name, hits)
TOPICSMITH_TO_JSON(QueryMap, levels, groups, terms)
TOPICSMITH_TO_JSON(CascadeStep, level, active, candidates, refilled)
TOPICSMITH_TO_JSON(SearchResult, query, hits, topics, map, cascade, unknown_words, message)
TOPICSMITH_TO_JSON(Estimate, mean, low, high)
TOPICSMITH_TO_JSON(Agreement, documents, observed, alpha)
TOPICSMITH_TO_JSON(SourceScores, name, queries, precision, recall, f1, ndcg, map, map_behind_best, unjudged, unanswered,
                   median_seconds, p95_seconds)
TOPICSMITH_TO_JSON(AssessmentReport, depth, judgements, methods, assessors, agreement)
TOPICSMITH_TO_JSON(PoolItem, query, query_text, document, title, text)
TOPICSMITH_TO_JSON(AssessmentCounts, queries, answers, judgements)
TOPICSMITH_TO_JSON(MarkedTopic, mark, topic, name, words, lookalikes)
TOPICSMITH_TO_JSON(MarkList, marks)
TOPICSMITH_TO_JSON(HistoryStep, step, command, summary, time, documents, version, parent, topics, undone, current,
                   pruned)
TOPICSMITH_TO_JSON(History, steps)
TOPICSMITH_TO_JSON(UndoReport, left, current)
TOPICSMITH_TO_JSON(PruneReport, dry_run, steps, versions, trials, bytes)
TOPICSMITH_TO_JSON(Thresholds, good, bad)
TOPICSMITH_TO_JSON(Round, good, bad, score, perplexity, refused)
TOPICSMITH_TO_JSON(EditedTopic, id, name, words, score, distance, mark, seen)
TOPICSMITH_TO_JSON(EditReport, version, level, kept, changed, found, lost, measure, thresholds, rounds, notes)
TOPICSMITH_TO_JSON(BankMatch, topic, name, nearest, nearest_name, distance)
TOPICSMITH_TO_JSON(BankComparison, precision, recall, coherence, matches)
TOPICSMITH_TO_JSON(ShareRow, topic, name, group, documents, share, low, high, overall, p, differs)
TOPICSMITH_TO_JSON(ShareTable, by, rows, notes)
TOPICSMITH_TO_JSON(TrendRow, topic, name, share, change, low, high, p, trend)
TOPICSMITH_TO_JSON(TrendTable, first, last, rows, notes)
TOPICSMITH_TO_JSON(WordRow, topic, group, word, weight, overall)
TOPICSMITH_TO_JSON(WordTable, by, rows, notes)
TOPICSMITH_TO_JSON(Overview, name, info, fields, dated, has_bank, ordered)
TOPICSMITH_TO_JSON(RankedTerm, word, weight, frequency)
TOPICSMITH_TO_JSON(TopicView, terms, main_modality, documents)
TOPICSMITH_TO_JSON(TextPiece, text, topic)
TOPICSMITH_TO_JSON(DocumentView, id, title, date, fields, topics, pieces, cut)
TOPICSMITH_TO_JSON(MapPoint, id, title, topic, x, y)
TOPICSMITH_TO_JSON(DocumentMap, points)
TOPICSMITH_TO_JSON(Spectrum, topics, gaps)
TOPICSMITH_TO_JSON(ExportReport, files, empty_documents)
TOPICSMITH_TO_JSON(VerifyReport, ok, files, bytes, problems)

namespace {

void round_numbers(Json& json) {
  if (json.is_number_float()) {
    const double value = json.get<double>();
    if (std::abs(value) < 0x1p53 && value == std::trunc(value)) {
      json = static_cast<std::int64_t>(value);
    } else if (std::abs(value) < 1e4) {
      json = parse_number(fmt::format("{:.7g}", value));
    }
  } else if (json.is_structured()) {
    for (const auto& item : json.items()) {
      // Fields hold the user's own numbers, and scores are compared with other tools'.
      if (!json.is_object() || (item.key() != "fields" && item.key() != "scores")) round_numbers(item.value());
    }
  }
}

/// JSON allows C1 controls and direction overrides as they are, but a terminal would act on them.
std::string escape_controls(std::string_view json) {
  std::string escaped;
  for_each_character(json, [&](std::string_view bytes, std::int32_t character) {
    escaped += is_control(character) ? fmt::format("\\u{:04x}", character) : std::string(bytes);
  });
  return escaped;
}

}  // namespace

template <class T>
std::string display_json(const T& value) {
  Json json = value;
  round_numbers(json);
  return escape_controls(dump(json));
}

template std::string display_json(const std::vector<std::string>&);
template std::string display_json(const WorkspaceInfo&);
template std::string display_json(const TopicList&);
template std::string display_json(const InferredDocument&);
template std::string display_json(const SearchResult&);
template std::string display_json(const AssessmentReport&);
template std::string display_json(const AssessmentCounts&);
template std::string display_json(const std::vector<PoolItem>&);
template std::string display_json(const ScoreReport&);
template std::string display_json(const CountReport&);
template std::string display_json(const Comparison&);
template std::string display_json(const ExperimentReport&);
template std::string display_json(const ExperimentList&);
template std::string display_json(const ExportReport&);
template std::string display_json(const VerifyReport&);
template std::string display_json(const Overview&);
template std::string display_json(const TopicView&);
template std::string display_json(const DocumentView&);
template std::string display_json(const DocumentMap&);
template std::string display_json(const Spectrum&);
template std::string display_json(const std::string&);
template std::string display_json(const std::vector<AssessedQuery>&);
template std::string display_json(const ShareTable&);
template std::string display_json(const TrendTable&);
template std::string display_json(const WordTable&);
template std::string display_json(const MarkList&);
template std::string display_json(const History&);
template std::string display_json(const UndoReport&);
template std::string display_json(const PruneReport&);
template std::string display_json(const EditReport&);
template std::string display_json(const BankReport&);
template std::string display_json(const BankComparison&);

}  // namespace topicsmith
