#pragma once

#include "topicsmith/store/stored_json.h"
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
#include "topicsmith/workspace/marking.h"
#include "topicsmith/workspace/prevalence.h"
#include "topicsmith/workspace/prune.h"
#include "topicsmith/workspace/removal.h"
#include "topicsmith/workspace/score.h"
#include "topicsmith/workspace/search.h"
#include "topicsmith/workspace/topics.h"
#include "topicsmith/workspace/tune.h"
#include "topicsmith/workspace/views.h"

// What the results show as JSON, and the page as types.
namespace topicsmith {

inline void to_json(Json& json, const Fields& value) { json = Json::parse(value.json.empty() ? "{}" : value.json); }

TOPICSMITH_MEMBERS(ImportReport, formats, read, added, replaced, unchanged, empty, duplicates, skipped, skipped_kinds,
                   languages, encoded)
TOPICSMITH_MEMBERS(Methods, text, references, settings, commands)

void for_each_member(MaybeConst<ModelAsRun> auto& value, auto&& visit) {
  for_each_member(static_cast<const ModelInfo&>(value), visit);
}
void to_json(Json& json, const ModelAsRun& model);

TOPICSMITH_MEMBERS(WorkspaceInfo, documents, empty, duplicates, tokens, vocabulary, language, modalities, dictionary,
                   cooccurrences, profiles, own_tokenizer, vectors, model, format_version, imported, notes, methods)
TOPICSMITH_MEMBERS(RemovalReport, removed, documents, erased, pruned_steps, notes)
TOPICSMITH_MEMBERS(WeightedWord, word, weight)
TOPICSMITH_MEMBERS(TypicalDocument, id, title, weight)
TOPICSMITH_MEMBERS(MarkSummary, id, verdict, by_person, name, note)
TOPICSMITH_MEMBERS(TopicSummary, id, level, name, background, dead, share, size, parents, parent_weights, words,
                   modalities, spending, documents, seeds, mark, seen, colour)
TOPICSMITH_MEMBERS(LevelSummary, level, documents, without_topic, background)
TOPICSMITH_MEMBERS(TopicList, topics, levels)
TOPICSMITH_MEMBERS(TopicShare, id, name, weight)
TOPICSMITH_MEMBERS(TextSegment, begin, end, topic, name, text)
TOPICSMITH_MEMBERS(InferredDocument, id, empty, known, unknown, topic, topic_name, topic_weight, topics, theta,
                   predicted, segments, thin)
TOPICSMITH_MEMBERS(Inference, topics, documents)
TOPICSMITH_MEMBERS(MeasureReport, name, value, better, meaning, undefined)
TOPICSMITH_MEMBERS(TopicScores, id, name, dead, label, scores)
TOPICSMITH_MEMBERS(ScoreReport, model, level, counting, top_words, scores, measures, topics, notes)
TOPICSMITH_MEMBERS(CurveShape, kind, band, best)
TOPICSMITH_MEMBERS(Criterion, name, direction, mean, shape, curves, shapes, best_mean, best_deviation)
TOPICSMITH_MEMBERS(SuggestedCount, topics, detail, coherence, exclusivity, stability, verdicts, names)

constexpr const char* type_name(const CountReport* /*any*/) { return "CountReport"; }

void for_each_member(MaybeConst<CountReport> auto& value, auto&& visit) {
  visit("advice", value.advice.summary);
  visit("weak", value.advice.weak);
  visit("suggestions", value.advice.suggestions);
  visit("separation", value.advice.separation);
  visit("recommended", value.recommendation.range);
  visit("reason", value.recommendation.reason);
  visit("agreeing", value.recommendation.agreeing);
  visit("disagreeing", value.recommendation.disagreeing);
  TOPICSMITH_VISIT_EACH(topics, vocabulary, criteria, renormalization)
}

TOPICSMITH_MEMBERS(ComparedTopic, id, name, own_words)
TOPICSMITH_MEMBERS(TopicPair, first, second, distance, shared_words)
TOPICSMITH_MEMBERS(Comparison, first, second, pairs)
TOPICSMITH_MEMBERS(ExperimentList, experiments)
TOPICSMITH_MEMBERS(HitPassage, begin, end, begin_utf16, end_utf16, page, text, matches, by)
TOPICSMITH_MEMBERS(Hit, id, score, title, date, snippet, topics, words, fields, duplicate_of, matches, reason, page,
                   copies, passages)
/// Only a hit that has a reason or a page has that member.
inline void to_json(Json& json, const Hit& hit) {
  for_each_member(hit, [&](const char* name, const auto& member) { json[name] = member; });
  if (!hit.reason) json.erase("reason");
  if (!hit.page) json.erase("page");
}
TOPICSMITH_MEMBERS(HitGroup, topic, name, hits, size)
TOPICSMITH_MEMBERS(ValueCount, value, count)
TOPICSMITH_MEMBERS(FieldCounts, field, values)
TOPICSMITH_MEMBERS(QueryMap, size, levels, groups, terms, dates, fields)
TOPICSMITH_MEMBERS(CascadeStep, level, active, candidates, refilled)
TOPICSMITH_MEMBERS(Correction, typed, used)
TOPICSMITH_MEMBERS(QueryReading, text, corrections, syntax)
TOPICSMITH_MEMBERS(SearchResult, query, hits, topics, map, cascade, unknown_words, message, reading)
TOPICSMITH_MEMBERS(SearchResults, queries)
TOPICSMITH_MEMBERS(Estimate, mean, low, high)
TOPICSMITH_MEMBERS(Agreement, documents, observed, alpha)
TOPICSMITH_MEMBERS(SourceScores, name, queries, precision, recall, f1, ndcg, map, map_behind_best, unjudged, unanswered,
                   median_seconds, p95_seconds)
TOPICSMITH_MEMBERS(AssessmentReport, depth, judgements, methods, assessors, agreement)
TOPICSMITH_MEMBERS(PoolItem, query, query_text, document, title, text)
TOPICSMITH_MEMBERS(JudgingSheet, items)
TOPICSMITH_MEMBERS(QueryList, queries, answers, judgements)
TOPICSMITH_MEMBERS(AssessmentCounts, queries, answers, judgements)
TOPICSMITH_MEMBERS(MarkedTopic, mark, topic, name, words, lookalikes)
TOPICSMITH_MEMBERS(MarkList, marks)
TOPICSMITH_MEMBERS(CorrectedDocument, id, title, topic, name, model_topic, state)
TOPICSMITH_MEMBERS(CorrectionList, corrections, notes)
TOPICSMITH_MEMBERS(HistoryStep, step, command, summary, time, documents, version, parent, topics, undone, current,
                   pruned)
TOPICSMITH_MEMBERS(History, steps)
TOPICSMITH_MEMBERS(UndoReport, left, current, notes)
TOPICSMITH_MEMBERS(PruneReport, dry_run, steps, versions, trials, bytes)
TOPICSMITH_MEMBERS(Thresholds, good, bad)
TOPICSMITH_MEMBERS(Round, good, bad, score, perplexity, refused)
TOPICSMITH_MEMBERS(EditedTopic, id, name, words, score, distance, mark, seen)
TOPICSMITH_MEMBERS(EditReport, version, level, kept, changed, found, lost, measure, thresholds, rounds, notes)
TOPICSMITH_MEMBERS(BankMatch, topic, name, nearest, nearest_name, distance)
TOPICSMITH_MEMBERS(BankComparison, precision, recall, coherence, matches)
TOPICSMITH_MEMBERS(ShareRow, topic, name, group, documents, share, low, high, overall, p, differs, period, start)
TOPICSMITH_MEMBERS(PeriodName, name, start)
TOPICSMITH_MEMBERS(ShareTable, by, rows, notes, periods)
TOPICSMITH_MEMBERS(TrendRow, topic, name, share, change, low, high, p, trend)
TOPICSMITH_MEMBERS(TrendTable, first, last, rows, notes)
TOPICSMITH_MEMBERS(EffectRow, topic, name, field, kind, value, reference, documents, effect, error, low, high, p,
                   differs, share)
TOPICSMITH_MEMBERS(EffectTable, documents, clusters, rows, notes)
TOPICSMITH_MEMBERS(WordRow, topic, group, word, weight, overall)
TOPICSMITH_MEMBERS(WordTable, by, rows, notes)
TOPICSMITH_MEMBERS(GroupExample, id, title)
TOPICSMITH_MEMBERS(NewGroup, id, name, is_sure, documents, examples, topic, topic_name)
TOPICSMITH_MEMBERS(ShareChange, id, name, before, after, low, high, p, is_sure, is_new)

constexpr const char* type_name(const ChangeReport* /*any*/) { return "ChangeReport"; }

void for_each_member(MaybeConst<ChangeReport> auto& value, auto&& visit) {
  visit("new", value.groups);
  TOPICSMITH_VISIT_EACH(grown, shrunk, since, recent, old, notes)
}

TOPICSMITH_MEMBERS(AdoptedTopic, group, id, name, parent, words, documents, held, size)
TOPICSMITH_MEMBERS(AdoptReport, version, topics, old, moved)
TOPICSMITH_MEMBERS(Overview, name, info, fields, dated, has_bank, ordered)
TOPICSMITH_MEMBERS(RankedTerm, word, weight, frequency)
TOPICSMITH_MEMBERS(TopicView, terms, main_modality, documents)
TOPICSMITH_MEMBERS(TextPiece, text, topic)
TOPICSMITH_MEMBERS(DocumentView, id, title, date, fields, topic, topics, text, begin, length, page, pieces, cut,
                   corrected)
TOPICSMITH_MEMBERS(MapPoint, id, title, topic, x, y)
TOPICSMITH_MEMBERS(DocumentMap, points)
TOPICSMITH_MEMBERS(Spectrum, topics, gaps)

inline void to_json(Json& json, const FigureCell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell.value)) json = *text;
  if (const auto* number = std::get_if<double>(&cell.value)) json = *number;
}
TOPICSMITH_MEMBERS(Figure, kind, title, caption, by, columns, rows, notes)
TOPICSMITH_MEMBERS(FindingsSection, heading, sentences, figures)
TOPICSMITH_MEMBERS(QuotedDocument, title, text, fields)
TOPICSMITH_MEMBERS(DescribedTopic, id, level, name, colour, size, share, words, modalities, note, documents)
TOPICSMITH_MEMBERS(Findings, name, unit, summary, sections, topics, method, references)
TOPICSMITH_MEMBERS(ExportReport, files, empty_documents)
TOPICSMITH_MEMBERS(Labelling, files, rows, without_topic, notes)
TOPICSMITH_MEMBERS(VerifyReport, ok, files, bytes, problems)

}  // namespace topicsmith
