#pragma once

#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/settings_json.h"

// The JSON of all that is stored.
namespace topicsmith {

// These two are stored as their numbers.
inline void to_json(Json& json, Period value) { json = static_cast<int>(value); }
inline void from_json(const Json& json, Period& value) { value = static_cast<Period>(json.get<int>()); }
inline void to_json(Json& json, PurchaseWeight value) { json = static_cast<int>(value); }
inline void from_json(const Json& json, PurchaseWeight& value) { value = static_cast<PurchaseWeight>(json.get<int>()); }

TOPICSMITH_MEMBERS(FieldRoles, text, id, date, modalities)
TOPICSMITH_MEMBERS(UsualReading, format, extension, encoding, id_prefix, sheet, records, delimiter, header, quotes,
                   list_separator, guessed_separators, date_order, ids, vocabulary, zero_based, transpose)
TOPICSMITH_MEMBERS(AnalyzerSettings, language, prose, stop_words, edition, found, stemmer)
TOPICSMITH_MEMBERS(FrequencyFilter, min_df, max_df, max_words)
TOPICSMITH_MEMBERS(TransactionColumns, client, code, amount, quantity, date)
TOPICSMITH_MEMBERS(ProfileRules, weight, bands, linked, per, min_purchases, excluded)
TOPICSMITH_MEMBERS(LabelFacts, cuts, money)
TOPICSMITH_MEMBERS(Profiling, columns, rules, decimal, negative, day_first, median, groups, labels)
TOPICSMITH_MEMBERS(ModalityInfo, name, tokens, vocabulary, dropped)
TOPICSMITH_MEMBERS(TableInfo, terms, pairs, documents)
TOPICSMITH_MEMBERS(VectorsInfo, encoder, revision, checksum, dimensions, documents, passages)
TOPICSMITH_MEMBERS(CorpusInfo, documents, empty, duplicates, tokens, vocabulary, language, modalities, dictionary,
                   cooccurrences, profiles, own_tokenizer, vectors)
TOPICSMITH_MEMBERS(SeedWordSupport, word, documents, npmi)
TOPICSMITH_MEMBERS(SeedSupport, topic, verdict, words)
TOPICSMITH_MEMBERS(LevelInfo, topics, background, dead, empty_documents, perplexities, converged, unexplained,
                   phi_sparsity, theta_sparsity, seeds)
TOPICSMITH_MEMBERS(ModelInfo, version, parent, settings, levels, terms, source, edited, own_regularizer, uses_vectors,
                   arrived, distinct)
TOPICSMITH_MEMBERS(StoredFile, name, bytes, checksum)
TOPICSMITH_MEMBERS(Part, id, kind, description, files, pruned, edition)
TOPICSMITH_MEMBERS(Invocation, operation, options, attached, version, instructions)
TOPICSMITH_MEMBERS(Revision, id, command, time, parts, summary, assessment, documents, pruned, call)
/// Without the members that have their defaults, since these rows are many and outlast a prune.
inline void to_json(Json& json, const Revision& revision) {
  for_each_member(revision, [&]<class T>(const char* name, const T& member) {
    if (member != T()) json[name] = member;
  });
}
TOPICSMITH_MEMBERS(Contents, revision, kinds, parts, erased_at, wiping)
TOPICSMITH_MEMBERS(CorpusDescription, segments, fields, split, analyzer, filter, modalities, info, word_lists,
                   awaits_documents, vectors, phrases, was_split, has_new_rules, has_kept_phrases, lineage, arrived,
                   appended, vocabulary, reading)
TOPICSMITH_MEMBERS(StoredPatch, part, level, pieces)
TOPICSMITH_MEMBERS(IndexDescription, earlier, patches)
TOPICSMITH_MEMBERS(RankedId, document, score)
TOPICSMITH_MEMBERS(AssessedQuery, id, text, title_bytes, is_prose, tokens)
TOPICSMITH_MEMBERS(Answer, source, by_assessor, query, documents, seconds)
TOPICSMITH_MEMBERS(Judgement, assessor, query, document, grade)
TOPICSMITH_MEMBERS(Assessment, queries, answers, judgements)
TOPICSMITH_MEMBERS(SavedAssessment, series, records)
TOPICSMITH_MEMBERS(Mark, id, verdict, by_person, name, note, part, topic, height, lookalikes, held_by_name, sunk)
TOPICSMITH_MEMBERS(LastId, last_id)
TOPICSMITH_MEMBERS(ScorePool, key, scores)
TOPICSMITH_MEMBERS(Ledger, marks, last_mark, last_topic, rounds, pools)
TOPICSMITH_MEMBERS(DocumentCorrection, document, topics)
TOPICSMITH_MEMBERS(CorrectionRecords, corrections)
TOPICSMITH_MEMBERS(Weighting, modalities, transactions, damped, masses)
TOPICSMITH_MEMBERS(Parent, id, weight)
TOPICSMITH_MEMBERS(Topic, id, name, background, dead, mass, parents, banned, provisional_name)
TOPICSMITH_MEMBERS(Level, topics, theta_regularizers, doc_passes, shortlists)
TOPICSMITH_MEMBERS(ModelDescription, corpus, documents, weighting, levels, info, key, tokens, phis)
TOPICSMITH_MEMBERS(PhiDescription, topics, base)
TOPICSMITH_MEMBERS(Trial, id, parent, stage, values, scores, selected, failure)
TOPICSMITH_MEMBERS(ExperimentReport, recipe, trials, best, version, reused, notes)
TOPICSMITH_MEMBERS(BankStep, topics, perplexity)
TOPICSMITH_MEMBERS(BankGrowth, steps, threshold, settled)
TOPICSMITH_MEMBERS(BankedTopic, id, name, score, recurred, models, words)
TOPICSMITH_MEMBERS(BankReport, topics, measure, perplexity, perplexity_with_background, models, growth, notes, last_id,
                   part)
inline void to_json(Json& json, NoDescription /*value*/) { json = Json::object(); }

template <class T>
std::string exact_json(const T& value) {
  return dump_json(value);
}

template <class T>
T parse_json(std::string_view text) {
  return Json::parse(text).get<T>();
}

#define TOPICSMITH_STORED(Type)                 \
  template std::string exact_json(const Type&); \
  template Type parse_json(std::string_view);

}  // namespace topicsmith
