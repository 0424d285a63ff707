#include "topicsmith/search/selection.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/calls/packed_column.h"

namespace topicsmith {

struct MapMatches {
  std::size_t count = 0;
  std::string points;   // packed (u32): the documents' numbers
  bool ranked = false;  // the best first, or else ascending
  std::optional<std::string> message;
};
TOPICSMITH_MEMBERS(MapMatches, count, points, ranked, message)

struct MapMatchesOperation {
  std::string numbering;
  std::optional<std::string> query;
  std::vector<std::string> ids;
  SearchSettings settings{.hits = 1000, .explain = false, .unfold = true};

  void declare(OptionTable& add) {
    declare_numbering(add, numbering);
    add("query", query, "As for search. Without one, all the documents that pass the filters match");
    add("best", settings.hits, "The most hits of a query", {.least = 1, .most = 100'000});
    declare_conditions(add, settings.conditions);
    for (const auto& [name, relation] : {std::pair("since", ">="), std::pair("until", "<=")}) {
      add.add(name, "As for search", {.label = "DATE"}, [this, sign = relation](const Argument& given) {
        settings.conditions.push_back({"date", sign, given.text()});
      });
    }
    add("within", settings.within, "Only documents whose main topic this is, at any level", {.label = "TOPIC"});
    add("ids", ids, "In place of a query: these documents, as far as they are there", {.label = "ID"});
  }

  [[nodiscard]] MapMatches run(const Call& call) const {
    if (query && !ids.empty()) throw UsageError("give ‹query› or ‹ids›, not both");
    const auto workspace = call.workspace();
    const IndexedCorpus& indexed = workspace->indexed();
    require_numbering(indexed, numbering);
    const auto open = indexed.filters->apply(indexed, settings.conditions, settings.within, call.context);
    std::vector<std::uint32_t> points;
    const auto take = [&](std::optional<std::size_t> document) {
      if (document && open->contains(*document)) points.push_back(static_cast<std::uint32_t>(*document));
    };
    MapMatches matches{.ranked = query.has_value()};
    if (query) {
      SearchRequest request;
      request.set_text(*query, /*plain=*/workspace->corpus().description.profiling != nullptr);
      const SearchResult found = search(*workspace, request, settings, call.context);
      for (const Hit& hit : found.hits) take(indexed.corpus.find(hit.id));
      matches.message = found.message;
    } else if (ids.empty()) {
      open->for_each({0, open->size()}, take);
    }
    for (const std::string& id : ids) take(indexed.corpus.find(id));
    matches.count = points.size();
    matches.points = packed_column(points);
    return matches;
  }
};

Operation map_matches_operation() {
  return operation<MapMatchesOperation>("Tell a page which of the map's points a query or a filter finds");
}

}  // namespace topicsmith
