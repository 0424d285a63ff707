#include "topicsmith/workspace/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "topicsmith/base/choices.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/search/blend.h"
#include "topicsmith/search/cascade.h"
#include "topicsmith/workspace/query_reader.h"
#include "topicsmith/workspace/reasons.h"

namespace topicsmith {
namespace {

using enum SearchMethod;

constexpr Choices<SearchMethod> kSearchMethods{"method", "auto topics cascade bm25 tfidf"};

/// Searches with one set of settings, from any number of threads.
class Searcher {
 public:
  Searcher(const Workspace& workspace, const SearchSettings& settings, const Context& context)
      : indexed_(workspace.indexed()),
        settings_(settings),
        level_(workspace.level_index(settings.level)),
        open_(apply_conditions(workspace, settings.conditions, context)) {
    if (settings.measure && settings.method != kTopics) throw UsageError("--measure goes with --method topics");
    if ((settings.threshold || settings.candidates) && settings.method != kCascade)
      throw UsageError("each of --threshold and --candidates goes with --method cascade");
    if (!settings.use_topics && settings.method != kAuto) throw UsageError("--no-topics goes with --method auto");
    if (indexed_.corpus.size() == 0) throw Error("the workspace has no documents to search. Import some");
  }

  SearchResult search(QueryReader& reader, const SearchRequest& request, const Context& context) const {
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

 private:
  [[nodiscard]] bool needs_topics() const { return settings_.method == kTopics || settings_.method == kCascade; }

  std::vector<ScoredDocument> rank(const ReadQuery& read, SearchResult& result, const Context& context) const {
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
      const CascadeSettings steps{settings_.threshold.value_or(1),
                                  settings_.level ? std::optional(level_) : std::nullopt,
                                  settings_.candidates.value_or(10 * settings_.hits)};
      return cascade(indexed_, query, steps, count, std::move(open), result.cascade, context);
    }
    const WordModel model = settings_.method == kBm25 ? WordModel::kBm25 : WordModel::kTfIdf;
    return indexed_.words.best(model, indexed_.words.weights().weigh_query(model, query.counts), count, open, context);
  }

  [[nodiscard]] std::string why_no_hits(const ReadQuery& read) const {
    if (read.query.counts.empty()) {
      return read.coverage.unknown == 0 ? "The query has no words other than stop words and numbers."
                                        : "No document has any of the query's words.";
    }
    if (needs_topics() && read.query.topics.empty()) {
      return "The model knows none of the query's words, as they are too rare or too common. Try --method auto.";
    }
    if (open_.count() == 0) return "No document meets the conditions.";
    return fmt::format("No other document{} shares a {} with the query.",
                       settings_.conditions.empty() ? "" : " that meets the conditions",
                       needs_topics() ? "subject topic" : "word");
  }

  const IndexedCorpus& indexed_;
  const SearchSettings& settings_;
  std::size_t level_;
  DocumentSet open_;
};

}  // namespace

SearchMethod parse_search_method(std::string_view name) { return kSearchMethods.parse(name); }

std::string_view name_of(SearchMethod method) { return kSearchMethods.name_of(method); }

Record query_record(std::string text, std::span<const std::pair<std::string, std::string>> tokens) {
  Record record{.text = std::move(text)};
  for (const auto& [modality, value] : tokens) record.tokens.push_back({value, record.modality_index(modality)});
  return record;
}

SearchResult search(const Workspace& workspace, const SearchRequest& request, const SearchSettings& settings,
                    const Context& context) {
  const Searcher searcher(workspace, settings, context);
  for (const std::string& modality : request.text ? request.text->modalities : std::vector<std::string>()) {
    (void)workspace.corpus().vocabulary.require_modality(modality);
  }
  QueryReader reader(workspace);
  return searcher.search(reader, request, context);
}

void search_each(const Workspace& workspace, std::span<const Record> queries, const SearchSettings& settings,
                 FunctionRef<void(const SearchResult&)> on_result, const Context& context) {
  struct Slot {
    QueryReader reader;
    const Record* query = nullptr;
    SearchResult result;
  };
  const Searcher searcher(workspace, settings, context);
  std::vector<Slot> slots;
  while (slots.size() < std::min(thread_count(), std::size_t{16})) slots.push_back({QueryReader(workspace)});
  std::size_t next = 0;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        context.report("Searching", ratio(next, queries.size()));
        slots[slot].query = next < queries.size() ? &queries[next++] : nullptr;
        return slots[slot].query != nullptr;
      },
      [&](std::size_t index) {
        Slot& slot = slots[index];
        slot.result = searcher.search(slot.reader, {*slot.query}, context.silent());
        slot.result.query = slot.query->id;
      },
      [&](std::size_t slot) { on_result(slots[slot].result); });
}

std::vector<Record> read_queries(const Workspace& workspace, InputOptions input, const Context& context) {
  Input reader(with_usual_fields(std::move(input), workspace.corpus().description, workspace.corpus().vocabulary),
               context);
  reader.require_only_documents();
  std::vector<Record> queries;
  while (auto record = reader.next()) queries.push_back(std::move(*record));
  return queries;
}

}  // namespace topicsmith
