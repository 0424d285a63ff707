#include "topicsmith/search/document_order.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace topicsmith {

double main_weight(const Assignment& assignment, std::size_t document, std::size_t level) {
  const std::optional<std::size_t> main = assignment.main_topic(document, level);
  return main ? assignment.weight(document, level, *main) : 0;
}

std::vector<std::size_t> documents_in_order(const IndexedCorpus& indexed, const DocumentSet& open, DocumentOrder order,
                                            std::size_t level, std::optional<std::size_t> topic, Range places,
                                            const Context& context) {
  std::span<const std::size_t> typical;
  if (topic && order == DocumentOrder::kTypical) typical = indexed.assignment.typical(level, *topic);
  const auto key_of = [&](std::size_t document) -> double {
    if (order == DocumentOrder::kStored) return 0;
    if (order == DocumentOrder::kNewest || order == DocumentOrder::kOldest) {
      const Date date = indexed.corpus[document].date();
      if (date == 0) return std::numeric_limits<double>::infinity();
      return order == DocumentOrder::kNewest ? -date : date;
    }
    if (const auto place = std::ranges::find(typical, document); place != typical.end())
      return -1 - static_cast<double>(typical.end() - place);
    return main_weight(indexed.assignment, document, level) * (order == DocumentOrder::kTypical ? -1 : 1);
  };

  std::vector<std::pair<double, std::size_t>> keyed;
  open.for_each({0, open.size()}, [&](std::size_t document) { keyed.emplace_back(0, document); });
  parallel_for(context, {0, keyed.size()}, 1 << 12, [&](Range piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) keyed[i].first = key_of(keyed[i].second);
  });
  const auto at = [&](std::size_t place) {
    return keyed.begin() + static_cast<std::ptrdiff_t>(std::min(place, keyed.size()));
  };
  std::nth_element(keyed.begin(), at(places.begin), keyed.end());
  std::partial_sort(at(places.begin), at(places.end), keyed.end());
  std::vector<std::size_t> documents;
  for (auto each = at(places.begin); each != at(places.end); ++each) documents.push_back(each->second);
  return documents;
}

}  // namespace topicsmith
