#pragma once

#include <array>
#include <optional>

#include "topicsmith/store/last_id.h"
#include "topicsmith/store/snapshot.h"
#include "topicsmith/store/stored_assessment.h"
#include "topicsmith/store/stored_bank.h"
#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_corrections.h"
#include "topicsmith/store/stored_experiments.h"
#include "topicsmith/store/stored_index.h"
#include "topicsmith/store/stored_ledger.h"
#include "topicsmith/store/stored_model.h"
#include "topicsmith/store/stored_phi.h"

// The kinds of part that a workspace holds; see docs/workspace-format.md.
namespace topicsmith {

inline constexpr std::string_view kVocabularyFiles =
    "modalities transaction-types token-strings token-stats token-slots token-extents token-capitals";

/// A run of the documents.
inline constexpr TypedPartKind<> kSegmentPart{
    {.name = "segment",
     .files = {"ids texts title-bytes fields sequences spans counts phrases members dates kept text-hashes",
               "field-groups field-pages layouts layout-runs cell-notes"}}};

/// The sentence vectors of one segment.
inline constexpr TypedPartKind<> kVectorsPart{
    {.name = "vectors", .files = {"passages vectors mean signs sign-blocks"}}};

inline constexpr TypedPartKind<CorpusDescription> kCorpusPart{
    {.name = "corpus",
     .role = "corpus",
     .files = {kVocabularyFiles, "token-ids rows han-words"},
     .refers_to = [](const Snapshot& /*snapshot*/, const Part& part) {
       auto about = parse_json<CorpusDescription>(part.description);
       about.segments.insert(about.segments.end(), about.vectors.begin(), about.vectors.end());
       about.segments.push_back(about.vocabulary.value_or(0));
       return about.segments;
     }}};

/// The user's stop words and lemmas.
inline constexpr TypedPartKind<> kLexiconPart{{.name = "lexicon", .role = "lexicon", .files = {"entries"}}};

/// How transactions become documents.
inline constexpr TypedPartKind<NoDescription, Profiling> kProfilingPart{
    {.name = "profiling", .role = "profiling", .files = {kRecordsFile}}};

/// Another tool's tables. A dictionary with pairs is one part in both roles.
inline constexpr TypedPartKind<> kDictionaryPart{
    {.name = "table", .role = "dictionary", .files = {kVocabularyFiles, "cells"}}};
inline constexpr TypedPartKind<> kCooccurrencesPart{
    {.name = "table", .role = "cooccurrences", .files = kDictionaryPart.files}};

inline std::vector<PartId> earlier_pieces(const Snapshot& /*snapshot*/, const Part& part) {
  auto about = parse_json<IndexDescription>(part.description);
  for (const StoredPatch& patch : about.patches) about.earlier.push_back(patch.part);
  return about.earlier;
}
inline constexpr TypedPartKind<IndexDescription> kWordIndexPart{
    {.name = "words",
     .role = "words",
     .files = {"rows tokens postings bounds documents lengths text-keys text-places text-starts"},
     .refers_to = earlier_pieces}};
inline constexpr TypedPartKind<IndexDescription> kTopicIndexPart{
    {.name = "index",
     .role = "index",
     .files = {"rows theta lengths norms postings lone-words main shares backgrounds typical",
               "leaf-totals level-totals patched places"},
     .refers_to = earlier_pieces}};

/// The rows of a Φ. Versions share this kind and the next, as far as they are the same.
inline constexpr TypedPartKind<> kTokensPart{{.name = "tokens", .files = {kVocabularyFiles}}};

/// Of one level.
inline constexpr TypedPartKind<PhiDescription> kPhiPart{
    {.name = "phi", .files = {"phi patch top-tokens"}, .refers_to = [](const Snapshot& /*snapshot*/, const Part& part) {
       return std::vector{parse_json<PhiDescription>(part.description).base.value_or(0)};
     }}};

inline std::vector<PartId> tokens_and_phis(const Snapshot& /*snapshot*/, const Part& part) {
  auto about = parse_json<ModelDescription>(part.description);
  about.phis.push_back(about.tokens.value_or(0));
  return about.phis;
}

/// One version. Of its corpus it needs only the row.
inline constexpr TypedPartKind<ModelDescription> kModelPart{{.name = "model",
                                                             .role = "model",
                                                             .files = {"boilerplate landmarks"},
                                                             .refers_to = tokens_and_phis,
                                                             .label = "model ",
                                                             .keeps_row = true}};

/// Marked or banked topics that are in no version, as a model of one level.
inline constexpr TypedPartKind<ModelDescription> kTopicsPart{
    {.name = "topics", .files = kModelPart.files, .refers_to = tokens_and_phis}};

/// A model of an experiment.
inline constexpr TypedPartKind<ModelDescription> kTrialPart{{.name = "trial",
                                                             .files = kModelPart.files,
                                                             .refers_to = tokens_and_phis,
                                                             .lifetime = Lifetime::kWhileRecent,
                                                             .label = "trial-",
                                                             .keeps_row = true}};

inline constexpr TypedPartKind<ExperimentReport> kExperimentPart{
    {.name = "experiment", .lifetime = Lifetime::kForever}};

/// One command's records in format 1. Its description is the part of the command before.
inline constexpr TypedPartKind<std::optional<PartId>, Assessment> kAssessmentPart{
    {.name = "assessment",
     .role = "assessment",
     .files = {kRecordsFile},
     .refers_to =
         [](const Snapshot& /*snapshot*/, const Part& part) {
           return std::vector{parse_json<std::optional<PartId>>(part.description).value_or(0)};
         },
     .outlasts_documents = true}};

// Marked and banked topics are only words, so they hold for any documents.

inline constexpr TypedPartKind<LastId, Ledger> kLedgerPart{
    {.name = "ledger",
     .role = "ledger",
     .files = {kRecordsFile},
     .refers_to =
         [](const Snapshot& snapshot, const Part& part) {
           std::vector<PartId> ids;
           for (const Mark& mark : parse_json<Ledger>(snapshot.records_text(part)).marks) ids.push_back(mark.part);
           return ids;
         },
     .outlasts_documents = true,
     .keeps_row = true}};

inline constexpr TypedPartKind<LastId, BankReport> kBankPart{
    {.name = "bank",
     .role = "bank",
     .files = {kRecordsFile},
     .refers_to =
         [](const Snapshot& snapshot, const Part& part) {
           return std::vector{parse_json<BankReport>(snapshot.records_text(part)).part};
         },
     .outlasts_documents = true,
     .keeps_row = true}};

/// All of a person's corrections.
inline constexpr TypedPartKind<NoDescription, CorrectionRecords> kCorrectionsPart{
    {.name = "corrections", .role = "corrections", .files = {kRecordsFile}, .outlasts_documents = true}};

/// The documents' places. No revision lists it, and a new one replaces the last.
inline constexpr TypedPartKind<> kMapPart{
    {.name = "map", .files = {"keys places frame topics"}, .lifetime = Lifetime::kForever}};

inline constexpr auto kPartKinds = std::to_array<const PartKind*>(
    {&kSegmentPart,    &kVectorsPart,       &kCorpusPart,    &kLexiconPart,     &kProfilingPart,
     &kDictionaryPart, &kCooccurrencesPart, &kWordIndexPart, &kTopicIndexPart,  &kTokensPart,
     &kPhiPart,        &kModelPart,         &kTopicsPart,    &kTrialPart,       &kExperimentPart,
     &kAssessmentPart, &kLedgerPart,        &kBankPart,      &kCorrectionsPart, &kMapPart});

}  // namespace topicsmith
