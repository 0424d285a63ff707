#include "topicsmith/search/results.h"

#include <algorithm>
#include <numeric>

namespace topicsmith {

std::vector<TopicShare> largest_topics(std::span<const double> weights, std::span<const Topic> topics,
                                       std::size_t count) {
  const double floor = std::accumulate(weights.begin(), weights.end(), 0.0) / 100;
  std::vector<TopicShare> shares;
  for (std::size_t t = 0; t < weights.size(); ++t) {
    if (weights[t] > floor) shares.push_back({topics[t].id, topics[t].name, weights[t]});
  }
  std::ranges::stable_sort(shares, std::greater(), &TopicShare::weight);
  shares.resize(std::min(count, shares.size()));
  return shares;
}

}  // namespace topicsmith
