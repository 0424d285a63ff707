#include "topicsmith/search/searcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "topicsmith/search/blend.h"
#include "topicsmith/search/reasons.h"

namespace topicsmith {
namespace {

using enum SearchMethod;

}  // namespace

Searcher::Searcher(const IndexedCorpus& indexed, const SearchSettings& settings, const Context& context)
    : indexed_(indexed),
      settings_(settings),
      level_(level_index(indexed.model, settings.level)),
      open_(apply_conditions(indexed.fields, settings.conditions, context)) {
  if (settings.measure && settings.method != kTopics) throw UsageError("‹measure› goes with ‹method=topics›");
  if ((settings.threshold || settings.candidates) && settings.method != kCascade)
    throw UsageError("each of ‹threshold› and ‹candidates› goes with ‹method=cascade›");
  if (!settings.use_topics && settings.method != kAuto) throw UsageError("‹use_topics=false› goes with ‹method=auto›");
  if (indexed_.corpus.size() == 0) throw Error("the workspace has no documents to search. Import some");
}

SearchResult Searcher::search(QueryReader& reader, const SearchRequest& request, const Context& context) const {
  const auto start = std::chrono::steady_clock::now();
  const ReadQuery read = reader.read(request, context);
  SearchResult result{.unknown_words = read.coverage.unknown_examples};
  const std::vector<ScoredDocument> ranking = rank(read, result, context);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (settings_.explain) {
    explain(indexed_, read.query, ranking, level_, settings_.hits, settings_.count_duplicates, result, context);
  } else {
    for (const auto [document, score] : ranking)
      result.hits.push_back({std::string(indexed_.corpus[document].id()), score});
  }
  if (result.hits.empty()) {
    result.message = why_no_hits(read);
  } else if (settings_.explain && settings_.method == kAuto &&
             std::ranges::all_of(result.hits, [](const Hit& hit) { return hit.words.empty(); })) {
    result.message = "None of these has a word of the query. They only share its topics.";
  }
  return result;
}

bool Searcher::needs_topics() const { return settings_.method == kTopics || settings_.method == kCascade; }

std::vector<ScoredDocument> Searcher::rank(const ReadQuery& read, SearchResult& result, const Context& context) const {
  constexpr std::size_t kSpare = 90;  // for the map, and to take the place of near-duplicates
  const Query& query = read.query;
  if (needs_topics() && query.topics.empty()) return {};
  const std::size_t count = settings_.hits + (settings_.explain ? kSpare : 0);
  DocumentSet open = open_;
  for (const std::size_t document : read.named) open.remove(document);
  if (settings_.method == kAuto) {
    return blend(indexed_, query, {settings_.use_topics, read.relevant, read.irrelevant}, count, std::move(open),
                 context);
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
  return indexed_.words.best(model, indexed_.words.weights().weigh_query(model, query.counts), count, open, context);
}

std::string Searcher::why_no_hits(const ReadQuery& read) const {
  if (read.query.counts.empty()) {
    return read.coverage.unknown == 0 ? "The query has no words other than stop words and numbers."
                                      : "No document has any of the query's words.";
  }
  if (needs_topics() && read.query.topics.empty()) {
    return "The model knows none of the query's words, as they are too rare or too common. Try ‹method=auto›.";
  }
  if (open_.count() == 0) return "No document meets the conditions.";
  return fmt::format("No other document{} shares a {} with the query.",
                     settings_.conditions.empty() ? "" : " that meets the conditions",
                     needs_topics() ? "subject topic" : "word");
}

}  // namespace topicsmith
