#include "topicsmith/search/query_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/landmarks.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/search/clause_matcher.h"
#include "topicsmith/search/closeness.h"
#include "topicsmith/search/minor_words.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/text_words.h"

namespace topicsmith {
namespace {

void add_demands(Demands demands, Query& query, ReadQuery& read) {
  read.allowed = std::move(demands.allowed);
  read.unmet = std::move(demands.unmet);
  query.counts.insert(query.counts.end(), demands.tokens.begin(), demands.tokens.end());
  merge_counts(query.counts);
  for (Literal& literal : demands.literals) {
    std::erase_if(query.literals, [&](const Literal& other) { return other.patterns == literal.patterns; });
    query.literals.push_back(std::move(literal));
  }
}

/// The documents that a person has put in none of these topics. The index still has them where the model did.
std::vector<std::size_t> assigned_elsewhere(const IndexedCorpus& indexed, std::span<const std::string> ids) {
  std::vector<TopicPlace> places;
  for (const std::string& id : ids) places.push_back(find_topic(indexed.model, id));
  std::vector<std::size_t> documents;
  for (std::size_t d = 0; d < indexed.corpus.size(); ++d) {
    const auto has_it = [&](TopicPlace place) { return indexed.assignment.main_topic(d, place.level) == place.topic; };
    if (indexed.assignment.is_corrected(d) && std::ranges::none_of(places, has_it)) documents.push_back(d);
  }
  return documents;
}

}  // namespace

Record query_record(std::string text, std::span<const std::pair<std::string, std::string>> tokens) {
  Record record{.text = std::move(text)};
  for (const auto& [modality, value] : tokens) record.tokens.push_back({value, record.modality_index(modality)});
  return record;
}

void SearchRequest::set_text(std::string_view given, bool plain,
                             std::span<const std::pair<std::string, std::string>> tokens) {
  std::string valid;
  for_each_character(given,
                     [&](std::string_view bytes, std::int32_t character) { valid += character < 0 ? " " : bytes; });
  typed = plain ? std::nullopt : parse_query(valid);
  reading.syntax = typed.has_value();
  if (valid != given) {
    reading.text = "Bytes that are not UTF-8 were left out. Is the text in another encoding?";
  } else if (!plain && !typed) {
    reading.text = "Read as plain text, since it is long or has several lines.";
  }
  text = query_record(typed ? wanted_text(*typed) : valid, tokens);
}

bool awaits_vectors(const Record& query) {
  return query.vectors.passages.empty() && !trim(query.text).empty() && is_valid_utf8(query.text);
}

void embed_queries(const Embedder& embedder, std::span<Record> queries, const Context& context) {
  std::vector<Record*> waiting;
  std::vector<std::string_view> texts;
  for (Record& query : queries) {
    if (awaits_vectors(query)) texts.emplace_back(waiting.emplace_back(&query)->text);
  }
  if (texts.empty()) return;
  std::vector<TextVectors> vectors = embedder.embed(texts, TextRole::kQuery, context);
  for (std::size_t i = 0; i < waiting.size(); ++i) waiting[i]->vectors = std::move(vectors[i]);
}

QueryReader::QueryReader(const IndexedCorpus& indexed)
    : indexed_(indexed),
      words_(indexed_.vocabulary, indexed.analyzer, TextRole::kQuery),
      counter_(indexed_.model.dictionary, indexed.analyzer, {}, TextRole::kQuery) {
  for (const Level& level : indexed_.model.levels) rules_.push_back(inference_rules(indexed_.model, level));
}

void QueryReader::respell(SearchRequest& request, const Context& context) {
  if (!request.typed || !request.text) return;
  QueryReading& reading = request.reading;
  reading.corrections = correct_slips(indexed_, *request.typed, words_, context);
  std::vector<std::string> sentences{reading.text};
  for (const auto& [typed, used] : reading.corrections)
    sentences.push_back(fmt::format("No document has {}, so it was read as {}; quotation marks keep a word as it is.",
                                    quote(typed), quote(used)));
  sentences.push_back(describe_query(*request.typed));
  std::erase(sentences, "");
  reading.text = join(sentences, " ");
  if (!indexed_.analyzer.prose) return;

  // Topics and vectors need whole words.
  Clause completed = *request.typed;
  Clause::for_each_wanted(completed, [&](Clause& word) {
    if (!word.is_prefix()) return;
    const std::string_view start = text_words(word.text).back();
    word.text = std::string(std::string_view(word.text).begin(), start.begin()) +
                commonest_completion(indexed_.text->get(context), WordPattern::of(start, WordPattern::Match::kPrefix));
  });
  request.text->text = wanted_text(completed);
  // What seemed a slip may be a sound word, which an encoder knows.
  if (indexed_.corpus.dimensions() == 0) return;
  for (const Correction& correction : reading.corrections) request.text->text += "\n" + correction.typed;
}

ReadQuery QueryReader::read(const SearchRequest& request, const Context& context, const DocumentSet* filter) {
  ReadQuery read;
  const auto read_documents = [&](std::span<const std::string> ids, std::vector<std::size_t>* numbers) {
    std::vector<Query> queries;
    for (const std::string& id : ids) {
      const auto document = indexed_.corpus.find(id);
      if (!document)
        throw Error("no document has the id " + quote(id) + "; ids look like " + quote(indexed_.corpus[0].id()));
      read.named.push_back(*document);
      if (numbers != nullptr) numbers->push_back(*document);
      queries.push_back(indexed_.query_of(*document));
    }
    return queries;
  };
  std::vector<Query> parts = read_documents(request.documents, nullptr);
  if (request.text) parts.push_back(read_text(*request.text, request.typed.has_value(), read.coverage, context));
  if (request.text && request.typed)
    add_demands(match_clauses(indexed_, *request.typed, filter, words_, context), parts.back(), read);
  for (const Correction& correction : request.reading.corrections)
    std::erase(read.coverage.unknown_examples, unicode_lower(correction.typed));
  read.lacks_vector = request.text && awaits_vectors(*request.text);
  if (parts.empty() && !request.topics.empty()) read.named = assigned_elsewhere(indexed_, request.topics);
  for (const std::string& id : request.topics) parts.push_back(read_topic(id, context));
  const std::vector<Query> relevant = read_documents(request.relevant, &read.relevant);
  const std::vector<Query> irrelevant = read_documents(request.irrelevant, &read.irrelevant);
  if (std::ranges::find_first_of(read.relevant, read.irrelevant) != read.relevant.end()) {
    throw UsageError("a document is marked both relevant and not relevant");
  }
  if (parts.empty() && relevant.empty()) throw UsageError("give a query: a text, ‹doc› or ‹topic›");
  std::erase_if(parts, [](const Query& part) { return part.is_empty(); });
  if (parts.empty()) parts = relevant;
  if (parts.empty() && read.allowed && !read.unmet && read.coverage.unknown == 0)
    read.unmet = "The query only says what to leave out. Add a word to look for.";
  read.query = refine(combine(std::move(parts)), relevant, irrelevant);
  return read;
}

Query QueryReader::read_text(Record record, bool is_typed, Coverage& coverage, const Context& context) {
  if (!is_valid_utf8(record.text)) throw UsageError("the query is not UTF-8 text; put it in a file and use ‹encoding›");
  KnownTokens tokens = words_.read(record, context);
  Query query;
  if (indexed_.analyzer.prose && record.is_prose) {
    CommonSpelling common = common_spelling(indexed_, record.text, tokens, is_typed, words_, context);
    if (common.text != record.text) {
      record.text = std::move(common.text);
      tokens = words_.read(record, context);
    }
    query.counts = std::move(common.others);
    query.literals = find_minor_words(indexed_, record.text, tokens, context);
  }
  coverage = std::move(tokens.coverage);
  query.counts.insert(query.counts.end(), tokens.counts.begin(), tokens.counts.end());
  query.sequence = std::move(tokens.sequence);
  query.vector = whole_vector(record.vectors.view());
  query.known = 1 - ratio(coverage.unknown, coverage.known + coverage.unknown);
  std::ranges::remove_copy(std::span(query.sequence).first(tokens.title_tokens), std::back_inserter(query.title),
                           kUnknownToken);
  for (const KnownTokens::Group& transaction : tokens.transactions) {
    for (const TokenId member : transaction.members) query.counts.push_back({member, transaction.count});
  }
  merge_counts(query.counts);
  Counts counts;
  const KnownTokens known = counter_.count(record, counts, context);
  // Any vector has its nearest landmarks, however far off it is.
  const auto& landmarks = indexed_.model.dictionary.weighting().landmarks;
  if (!landmarks || !known.counts.empty() || !known.transactions.empty() || landmarks->is_near(record.vectors.view()))
    query.topics = infer_topics(std::move(counts), context);
  return query;
}

/// Its top words stand for it in the word index and at the other levels, and its typical documents among vectors.
Query QueryReader::read_topic(const std::string& id, const Context& context) const {
  constexpr std::size_t kWords = 30;
  const Dictionary& dictionary = indexed_.model.dictionary;
  const auto [level, t] = find_topic(indexed_.model, id);
  const Topic& topic = indexed_.model.levels[level].topics[t];
  if (topic.background || topic.dead)
    throw UsageError(quote(id) + " is a background or dead topic, so no document is about it");
  const std::vector<WeightedToken> top = top_tokens(indexed_.model.levels[level].phi, dictionary.rows(0), kWords)[t];
  const auto modality = indexed_.vocabulary.find_modality(dictionary.tokens().modalities()[0]);
  Query query;
  for (const std::size_t document : indexed_.assignment.typical(level, t))
    add_vector(whole_vector(indexed_.corpus[document].vectors()), 1, query.vector);
  scale_to_unit_length(query.vector);
  std::vector<TokenCount> cells;
  for (const auto [row, weight] : top) {
    cells.push_back({row, 3 * weight / top.front().weight});
    const auto token = modality ? indexed_.vocabulary.find(*modality, dictionary.tokens()[row].key) : std::nullopt;
    if (token) query.counts.push_back({*token, cells.back().count});
  }
  Counts counts;
  counts.end_document(cells, dictionary);
  query.topics = infer_topics(std::move(counts), context);
  if (query.topics.empty()) return query;
  std::ranges::fill(query.topics[level], 0.0F);
  query.topics[level][t] = 1;
  return query;
}

std::vector<std::vector<float>> QueryReader::infer_topics(Counts counts, const Context& context) const {
  const Block block(0, std::move(counts));
  std::vector<std::vector<float>> topics;
  for (std::size_t level = 0; level < rules_.size(); ++level) {
    const Mixtures mixtures = fit_theta(block, indexed_.model.levels[level].phi, rules_[level], context);
    subject_shares(mixtures.theta[0], indexed_.topics[level].subjects(), topics.emplace_back());
    if (mixtures.fits[0].explained == 0 || std::ranges::max(topics.back()) == 0) return {};
  }
  return topics;
}

}  // namespace topicsmith
