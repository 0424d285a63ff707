#include "topicsmith/search/searcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "topicsmith/search/blend.h"
#include "topicsmith/search/closeness.h"
#include "topicsmith/search/query_map.h"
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
      open_(indexed.filters->apply(indexed, settings.conditions, settings.within, context)) {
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
  ReadQuery read = reader.read(request, context, is_filtered() ? open_.get() : nullptr);
  if (!ranks_by_vectors()) read.query.vector.clear();
  SearchResult result{.unknown_words = read.coverage.unknown_examples, .has_vectors = ranks_by_vectors()};
  result.reading = request.reading;
  const std::vector<FoldedHit> found = find_hits(read, result, context);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const auto id_of = [&](std::size_t document) { return std::string(indexed_.corpus[document].id()); };
  for (const FoldedHit& own : std::span(found).first(std::min(found.size(), settings_.hits))) {
    Hit& hit = result.hits.emplace_back(Hit{id_of(own.document), own.score});
    std::ranges::transform(own.copies, std::back_inserter(hit.copies), id_of);
    if (own.original) hit.duplicate_of = id_of(*own.original);
  }
  if (settings_.explain) explain(read.query, found, result, context);
  result.message = result.hits.empty() ? why_no_hits(read) : warning(read, found, result.hits);
  return result;
}

/// Ranks deeper until copies leave enough. The blend and the vectors' scan may order hits otherwise at another depth,
/// so theirs is the same whether or not there is a map.
std::vector<FoldedHit> Searcher::find_hits(const ReadQuery& read, SearchResult& result, const Context& context) const {
  std::optional<DocumentSet> narrowed;
  if (read.allowed || !read.named.empty()) narrowed = *open_;
  if (read.allowed) narrowed->keep(*read.allowed, true);
  for (const std::size_t document : read.named) narrowed->remove(document);

  const bool is_deep = settings_.explain || settings_.method == kAuto || settings_.method == kVectors;
  const std::size_t wanted = std::max(settings_.hits, is_deep ? kMappedHits : 0);
  for (std::size_t count = wanted + wanted / 16 + 8;; count *= 8) {
    const std::vector<ScoredDocument> ranking = rank(read, count, narrowed ? *narrowed : *open_, result, context);
    std::vector<FoldedHit> found = fold_copies(indexed_, ranking, settings_.unfold, context);
    // One more than is wanted shows that the last one's copies are all there.
    if (found.size() <= wanted && ranking.size() >= count) continue;
    found.resize(std::min(found.size(), wanted));
    fill_with_copies(found, settings_.hits);
    return found;
  }
}

void Searcher::explain(const Query& query, std::span<const FoldedHit> found, SearchResult& result,
                       const Context& context) const {
  const Reasons reasons(indexed_, query, level_);
  parallel_for(context, {0, result.hits.size()}, 32, [&](Range hits) {
    for (std::size_t i = hits.begin; i < hits.end; ++i)
      reasons.explain(found[i].document, settings_.passages, result.hits[i]);
  });
  while (found.size() > result.hits.size() && !reasons.is_on_subject(found.back().document))
    found = found.first(found.size() - 1);
  result.map = map_subject(indexed_, query, found, result.hits.size(), level_, context);
  if (!query.topics.empty()) result.topics = result.map.levels[level_];
}

bool Searcher::needs_topics() const { return settings_.method == kTopics || settings_.method == kCascade; }

bool Searcher::ranks_by_vectors() const {
  return indexed_.corpus.dimensions() > 0 && (settings_.method == kAuto || settings_.method == kVectors);
}

std::vector<ScoredDocument> Searcher::rank(const ReadQuery& read, std::size_t count, const DocumentSet& open,
                                           SearchResult& result, const Context& context) const {
  const Query& query = read.query;
  if (needs_topics() && query.topics.empty()) return {};
  if (settings_.method == kAuto) {
    return blend(indexed_, query, {settings_.use_topics, read.relevant, read.irrelevant}, count, open, context);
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
    result.cascade.clear();
    return cascade(indexed_, query, steps, count, open, result.cascade, context);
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
  if (open_->count() == 0) return "No document meets the conditions.";
  if (read.allowed && is_filtered()) return "No document meets both the query and the conditions.";
  if (read.allowed) return "Every document that has a word of the query is excluded by it.";
  const std::string_view which = is_filtered() ? " that meets the conditions" : "";
  if (!read.query.vector.empty()) return fmt::format("No other document{} has a vector.", which);
  return fmt::format("No other document{} shares a {} with the query.", which,
                     needs_topics() ? "subject topic" : "word");
}

std::optional<std::string> Searcher::warning(const ReadQuery& read, std::span<const FoldedHit> found,
                                             std::span<const Hit> hits) const {
  if (read.lacks_vector && ranks_by_vectors()) return std::string(kNoQueryVector) + " It was searched without one.";
  if (!settings_.explain || std::ranges::any_of(hits, [](const Hit& hit) { return !hit.words.empty(); })) return {};
  if (read.query.vector.empty()) {
    if (settings_.method != kAuto) return {};
    return "None of these has a word of the query. They only share its topics.";
  }
  const std::vector<float> mean = mean_vector(indexed_.corpus);
  const auto is_close_hit = [&](const FoldedHit& hit) {
    return is_close(read.query.vector, indexed_.corpus[hit.document].vectors(), mean);
  };
  if (std::ranges::any_of(found.first(hits.size()), is_close_hit)) return {};
  return "None of these has a word of the query, or is close to it in meaning. They are only the nearest.";
}

}  // namespace topicsmith
