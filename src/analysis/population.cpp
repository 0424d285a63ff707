#include "topicsmith/analysis/population.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"

namespace topicsmith {

Population::Population(const IndexedCorpus& source, const Breakdown& asked, Dating dates, const Context& context)
    : indexed(source), breakdown(asked), dating(dates), level(level_index(source.model, asked.level)) {
  if (breakdown.field && breakdown.period) throw UsageError("give ‹by› or ‹period›, not both");
  if (!breakdown.field && breakdown.most_groups) throw UsageError("‹top› goes with ‹by›");
  for (const std::string& id : breakdown.topics) {
    const TopicPlace place = find_topic(indexed.model, id);
    if (topics.empty() && !breakdown.level) level = place.level;
    if (place.level != level || place.topic >= indexed.topics[level].subjects())
      throw UsageError(fmt::format("{} is not a subject topic of level {}", id, level + 1));
    topics.push_back(place.topic);
  }
  for (std::size_t t = 0; t < indexed.topics[level].subjects() && breakdown.topics.empty(); ++t) topics.push_back(t);
  const auto open = indexed.filters->apply(indexed, breakdown.conditions, {}, context);
  for (std::size_t d = 0; d < indexed.corpus.size(); ++d) {
    if (indexed.assignment.has_weights(d) && open->contains(d)) documents.push_back(d);
  }
  places_.resize(indexed.topics[level].subjects());
  for (std::size_t i = 0; i < topics.size(); ++i) places_[topics[i]].push_back(i);
  if (documents.empty() && !breakdown.conditions.empty())
    throw Error("no document that has topics meets the conditions");
}

std::vector<std::size_t> Population::dated(std::vector<std::string>& notes) const {
  if (documents.empty()) throw Error(std::string(kNothingFits));
  std::vector<std::size_t> found;
  std::ranges::copy_if(documents, std::back_inserter(found), [&](std::size_t document) { return date(document) != 0; });
  if (found.empty()) throw UsageError(std::string(dating.if_absent));
  if (found.size() < documents.size())
    notes.push_back("left out " + count_of(documents.size() - found.size(), "document") + " without a date");
  return found;
}

void Population::operator()(std::size_t document, std::span<float> shares) const {
  if (indexed.assignment.is_corrected(document)) {
    const std::optional<std::size_t> own = indexed.assignment.main_topic(document, level);
    std::ranges::transform(topics, shares.begin(), [&](std::size_t t) { return own == t ? 1.0F : 0.0F; });
    return;
  }
  ThetaEntries theta;
  indexed.topics.back().read(document, theta);
  std::ranges::fill(shares.first(topics.size()), 0.0F);
  indexed.assignment.tree().for_each_weight(theta, level, [&](std::size_t topic, double weight) {
    for (const std::size_t i : places_[topic]) shares[i] += static_cast<float>(weight);
  });
}

}  // namespace topicsmith
