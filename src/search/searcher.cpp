#include "topicsmith/search/searcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "topicsmith/search/blend.h"
#include "topicsmith/search/closeness.h"
#include "topicsmith/search/reasons.h"
#include "topicsmith/search/vector_search.h"

namespace topicsmith {
namespace {

using enum SearchMethod;

constexpr std::string_view kNoQueryVector =
    "The workspace's vectors are your own, so a text has none unless ‹vectors› gives it.";

}  // namespace

Searcher::Searcher(const IndexedCorpus& indexed, const SearchSettings& settings, const Context& context)
    : indexed_(indexed),
      settings_(settings),
      level_(level_index(indexed.model, settings.level)),
      open_(indexed.filters->apply(indexed.fields, settings.conditions, context)) {
  if (settings.measure && settings.method != kTopics) throw UsageError("‹measure› goes with ‹method=topics›");
  if ((settings.threshold || settings.candidates) && settings.method != kCascade)
    throw UsageError("each of ‹threshold› and ‹candidates› goes with ‹method=cascade›");
  if (!settings.use_topics && settings.method != kAuto) throw UsageError("‹use_topics=false› goes with ‹method=auto›");
  if (indexed_.corpus.size() == 0) throw Error("the workspace has no documents to search. Import some");
  if (settings.method == kVectors && indexed_.corpus.dimensions() == 0)
    throw UsageError("‹method=vectors› needs sentence vectors, and the workspace has none. Build it with ‹encoder›");
}

void Searcher::embed(std::span<Record> queries, const Context& context) const {
  const bool reads_vectors = settings_.method == kAuto || settings_.method == kVectors ||
                             (needs_topics() && indexed_.model.dictionary.weighting().landmarks);
  const std::size_t dimensions = indexed_.corpus.dimensions();
  for (const Record& query : queries) {
    const std::size_t given = query.vectors.view().dimensions();
    if (given > 0 && !reads_vectors)
      throw UsageError("a method that ranks by words alone has no use for a query's vector");
    if (given > 0 && dimensions == 0) throw UsageError("the workspace has no vectors to compare a query's with");
    if (given > 0 && given != dimensions)
      throw UsageError(fmt::format("a query's vector has {} numbers, and the workspace's have {}", given, dimensions));
  }
  if (!reads_vectors || !indexed_.embedder || std::ranges::none_of(queries, awaits_vectors)) return;
  if (const auto embedder = indexed_.embedder(context)) embed_queries(*embedder, queries, context);
}

SearchResult Searcher::search(QueryReader& reader, const SearchRequest& request, const Context& context) const {
  const auto start = std::chrono::steady_clock::now();
  ReadQuery read = reader.read(request, context);
  if (!ranks_by_vectors()) read.query.vector.clear();
  SearchResult result{.unknown_words = read.coverage.unknown_examples, .has_vectors = ranks_by_vectors()};
  result.reading = request.reading;
  const std::vector<ScoredDocument> ranking = rank(read, result, context);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (settings_.explain) {
    explain(indexed_, read.query, ranking, level_, settings_.hits, settings_.count_duplicates, result, context);
  } else {
    for (const auto [document, score] : ranking)
      result.hits.push_back({std::string(indexed_.corpus[document].id()), score});
  }
  result.message = result.hits.empty() ? why_no_hits(read) : warning(read, ranking, result.hits);
  return result;
}

bool Searcher::needs_topics() const { return settings_.method == kTopics || settings_.method == kCascade; }

bool Searcher::ranks_by_vectors() const {
  return indexed_.corpus.dimensions() > 0 && (settings_.method == kAuto || settings_.method == kVectors);
}

std::vector<ScoredDocument> Searcher::rank(const ReadQuery& read, SearchResult& result, const Context& context) const {
  constexpr std::size_t kSpare = 90;  // for the map, and to take the place of near-duplicates
  const Query& query = read.query;
  if (needs_topics() && query.topics.empty()) return {};
  const std::size_t count = settings_.hits + (settings_.explain ? kSpare : 0);
  DocumentSet open = open_;
  if (read.allowed) open.keep(*read.allowed, true);
  for (const std::size_t document : read.named) open.remove(document);
  if (settings_.method == kAuto) {
    return blend(indexed_, query, {settings_.use_topics, read.relevant, read.irrelevant}, count, std::move(open),
                 context);
  }
  if (settings_.method == kVectors) {
    if (query.vector.empty()) return {};
    return search_vectors(indexed_.corpus, query.vector, count, settings_.hits, open, context);
  }
  if (settings_.method == kTopics) {
    return search_topics(indexed_.at_levels(query, {level_, level_ + 1}),
                         settings_.measure.value_or(Similarity::kCosine), count, open, context);
  }
  if (settings_.method == kCascade) {
    const CascadeSettings steps{settings_.threshold.value_or(1), settings_.level ? std::optional(level_) : std::nullopt,
                                settings_.candidates.value_or(10 * settings_.hits)};
    return cascade(indexed_, query, steps, count, std::move(open), result.cascade, context);
  }
  const WordModel model = settings_.method == kBm25 ? WordModel::kBm25 : WordModel::kTfIdf;
  return indexed_.words.best(
      model, indexed_.words.weights().weigh_query(model, query.counts), count, open, context,
      model == WordModel::kBm25 || query.counts.empty() ? query.literals : std::span<const Literal>());
}

std::string Searcher::why_no_hits(const ReadQuery& read) const {
  if (read.unmet) return *read.unmet;
  if (settings_.method == kVectors && read.query.vector.empty())
    return std::string(read.lacks_vector ? kNoQueryVector
                                         : "The query is empty, or names a document that has no vector.");
  if (!read.query.has_words() && read.query.vector.empty()) {
    return "No document has any of the query's words." +
           (read.lacks_vector && ranks_by_vectors() ? " " + std::string(kNoQueryVector) : "");
  }
  if (needs_topics() && read.query.topics.empty()) {
    return "The model knows none of the query's words, as they are too rare or too common. Try ‹method=auto›.";
  }
  if (open_.count() == 0) return "No document meets the conditions.";
  if (read.allowed && !settings_.conditions.empty()) return "No document meets both the query and the conditions.";
  const std::string_view which = settings_.conditions.empty() ? "" : " that meets the conditions";
  if (!read.query.vector.empty()) return fmt::format("No other document{} has a vector.", which);
  return fmt::format("No other document{} shares a {} with the query.", which,
                     needs_topics() ? "subject topic" : "word");
}

std::optional<std::string> Searcher::warning(const ReadQuery& read, std::span<const ScoredDocument> ranking,
                                             std::span<const Hit> hits) const {
  if (read.lacks_vector && ranks_by_vectors()) return std::string(kNoQueryVector) + " It was searched without one.";
  if (!settings_.explain || std::ranges::any_of(hits, [](const Hit& hit) { return !hit.words.empty(); })) return {};
  if (read.query.vector.empty()) {
    if (settings_.method != kAuto) return {};
    return "None of these has a word of the query. They only share its topics.";
  }
  const std::vector<float> mean = mean_vector(indexed_.corpus);
  const auto is_close_hit = [&](const ScoredDocument& hit) {
    return is_close(read.query.vector, indexed_.corpus[hit.document].vectors(), mean);
  };
  if (std::ranges::any_of(ranking.first(hits.size()), is_close_hit)) return {};
  return "None of these has a word of the query, or is close to it in meaning. They are only the nearest.";
}

}  // namespace topicsmith
