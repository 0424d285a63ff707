#include "topicsmith/search/query_map.h"

#include <algorithm>
#include <map>

#include "topicsmith/search/hit_counts.h"
#include "topicsmith/search/hit_groups.h"

namespace topicsmith {

QueryMap map_subject(const IndexedCorpus& indexed, const Query& query, std::span<const FoldedHit> hits,
                     std::size_t listed, std::size_t level, const Context& context) {
  QueryMap map{.size = hits.size()};
  for (std::size_t i = 0; i < query.topics.size(); ++i) {
    const std::vector<double> shares(query.topics[i].begin(), query.topics[i].end());
    map.levels.push_back(largest_topics(shares, std::span(indexed.model.levels[i].topics).first(shares.size()), 5));
  }
  if (hits.empty()) return map;

  std::vector<std::size_t> documents;
  for (const FoldedHit& hit : hits) documents.push_back(hit.document);
  const HitTerms terms(indexed, documents);
  for (NamedGroup& named : group_hits(indexed.vocabulary, query, terms, context)) {
    HitGroup& group = map.groups.emplace_back(HitGroup{.name = std::move(named.name), .size = named.members.size()});
    std::map<std::string_view, std::size_t> topics;
    for (const std::size_t hit : named.members) {
      if (hit < listed) group.hits.emplace_back(indexed.corpus[documents[hit]].id());
      if (const Topic* main = indexed.main_topic(documents[hit], level)) ++topics[main->id];
    }
    const auto commonest = std::ranges::max_element(topics, {}, [](const auto& entry) { return entry.second; });
    if (commonest != topics.end()) group.topic = commonest->first;
  }
  map.terms = key_terms(indexed.vocabulary, query, terms);
  map.dates = count_by_date(indexed.corpus, documents);
  map.fields = count_by_field(indexed, documents);
  return map;
}

}  // namespace topicsmith
