#pragma once

#include "topicsmith/store/json.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/settings_json.h"

// The JSON of all that is stored.
namespace topicsmith {

TOPICSMITH_JSON(FieldRoles, text, id, date, modalities)
TOPICSMITH_JSON(AnalyzerSettings, language, prose, stop_words)
TOPICSMITH_JSON(FrequencyFilter, min_df, max_df, max_words)
TOPICSMITH_JSON(TransactionColumns, client, code, amount, quantity, date)
TOPICSMITH_JSON(ProfileRules, weight, bands, linked, per, min_purchases, excluded)
TOPICSMITH_JSON(LabelFacts, cuts, money)
TOPICSMITH_JSON(Profiling, columns, rules, decimal, negative, day_first, median, groups, labels)
TOPICSMITH_JSON(ModalityInfo, name, tokens, vocabulary, dropped)
TOPICSMITH_JSON(TableInfo, terms, pairs, documents)
TOPICSMITH_JSON(CorpusInfo, documents, empty, duplicates, tokens, vocabulary, language, modalities, dictionary,
                cooccurrences, profiles, own_tokenizer)
TOPICSMITH_JSON(SeedWordSupport, word, documents, npmi)
TOPICSMITH_JSON(SeedSupport, topic, verdict, words)
TOPICSMITH_JSON(LevelInfo, topics, background, dead, empty_documents, perplexities, converged, unexplained,
                phi_sparsity, theta_sparsity, seeds)
TOPICSMITH_JSON(ModelInfo, version, parent, settings, levels, terms, source, edited)
inline void to_json(Json& json, Verdict value) { json = name_of(value); }
inline void from_json(const Json& json, Verdict& value) { value = parse_verdict(json.get<std::string>()); }
TOPICSMITH_JSON(StoredFile, name, bytes, checksum)
TOPICSMITH_JSON(Part, id, kind, description, files)
TOPICSMITH_JSON(Revision, id, command, time, parts, summary, pruned)
TOPICSMITH_JSON(CorpusDescription, segments, fields, split, analyzer, filter, modalities, info, word_lists,
                awaits_documents)
TOPICSMITH_JSON(RankedId, document, score)
TOPICSMITH_JSON(AssessedQuery, id, text, title_bytes, is_prose, tokens)
TOPICSMITH_JSON(Answer, source, by_assessor, query, documents, seconds)
TOPICSMITH_JSON(Judgement, assessor, query, document, grade)
TOPICSMITH_JSON(Assessment, queries, answers, judgements)
TOPICSMITH_JSON(Mark, id, verdict, by_person, name, note, part, topic, height, lookalikes)
TOPICSMITH_JSON(ScorePool, key, scores)
TOPICSMITH_JSON(Ledger, marks, last_mark, last_topic, rounds, pools)
TOPICSMITH_JSON(Weighting, modalities, transactions, damped, masses)
TOPICSMITH_JSON(Parent, id, weight)
TOPICSMITH_JSON(Topic, id, name, background, dead, mass, parents, banned)
TOPICSMITH_JSON(Level, topics, theta_regularizers, doc_passes)
TOPICSMITH_JSON(ModelDescription, corpus, documents, weighting, levels, info, key)
TOPICSMITH_JSON(Trial, id, parent, stage, values, scores, selected, failure)
TOPICSMITH_JSON(ExperimentReport, recipe, trials, best, version, reused)
TOPICSMITH_JSON(BankStep, topics, perplexity)
TOPICSMITH_JSON(BankGrowth, steps, threshold, settled)
TOPICSMITH_JSON(BankedTopic, id, name, score, recurred, models, words)
TOPICSMITH_JSON(BankReport, topics, measure, perplexity, perplexity_with_background, models, growth, notes, last_id,
                part)
inline void to_json(Json& json, NoDescription /*value*/) { json = Json::object(); }

inline std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class T>
std::string exact_json(const T& value) {
  return dump(value);
}

template <class T>
T parse_json(std::string_view text) {
  return Json::parse(text).get<T>();
}

#define TOPICSMITH_STORED(Type)                 \
  template std::string exact_json(const Type&); \
  template Type parse_json(std::string_view);

}  // namespace topicsmith
