#include "topicsmith/measures/leading_topics.h"

#include <algorithm>
#include <utility>

namespace topicsmith {

LeadingTopics::LeadingTopics(const kernels::SparsePhi& phi, std::vector<double> weights, std::size_t count)
    : phi_(phi), weights_(std::move(weights)) {
  std::vector<std::pair<double, double>> floors;
  for (std::size_t t = 0; t < phi.topics(); ++t) {
    const auto [a, b] = floors.emplace_back(phi.floors[0][t] * weights_[t], phi.floors[1][t] * weights_[t]);
    sum_a_ += a;
    sum_b_ += b;
  }
  for (std::uint32_t t = 0; t < floors.size(); ++t) {
    std::size_t higher = 0;
    for (std::size_t s = 0; s < floors.size() && higher < count; ++s) {
      const bool matches = floors[s].first >= floors[t].first && floors[s].second >= floors[t].second;
      if (matches && (s < t || floors[s] != floors[t])) ++higher;
    }
    if (higher < count) high_floors_.push_back(t);
  }
}

double LeadingTopics::read(TokenId word, std::vector<ThetaEntry>& leading) const {
  const float frequency = phi_.frequencies[word];
  const auto floor = [&](std::size_t t) { return phi_.floors[0][t] + frequency * phi_.floors[1][t]; };
  const Range entries = phi_.entries(word);
  const auto listed = phi_.columns.subspan(entries.begin, std::min(entries.size(), phi_.topics()));
  double total = sum_a_ + frequency * sum_b_;
  leading.clear();
  for (std::size_t i = 0; i < listed.size(); ++i) {
    total += phi_.excess[entries.begin + i] * weights_[listed[i]];
    leading.push_back({listed[i], floor(listed[i]) + phi_.excess[entries.begin + i]});
  }
  if (phi_.is_full(entries)) return total;
  for (const std::uint32_t t : high_floors_) {
    if (std::ranges::find(listed, t) == listed.end()) leading.push_back({t, floor(t)});
  }
  return total;
}

}  // namespace topicsmith
