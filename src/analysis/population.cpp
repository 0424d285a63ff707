#include "topicsmith/analysis/population.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/analysis/stray_dates.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {

Population::Population(const IndexedCorpus& source, const LazyClusters& related, const Breakdown& asked, Dating dates,
                       const Context& context)
    : indexed(source),
      clusters(related),
      breakdown(asked),
      dating(dates),
      level(level_index(source.model, asked.level)) {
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

bool Population::is_date(const std::string& field) const {
  return indexed.fields.is_date(field) &&
         std::ranges::any_of(documents, [&](std::size_t document) { return date(document) != 0; });
}

std::vector<std::size_t> Population::dated(std::vector<std::string>& notes) const {
  if (documents.empty()) throw Error(std::string(kNothingFits));
  std::vector<std::size_t> found;
  std::ranges::copy_if(documents, std::back_inserter(found), [&](std::size_t document) { return date(document) != 0; });
  if (found.empty()) throw UsageError(std::string(dating.if_absent));
  if (found.size() < documents.size())
    notes.push_back("left out " + count_of(documents.size() - found.size(), "document") + " without a date");

  std::vector<int> days;
  for (const std::size_t document : found) days.push_back(day_number(date(document)));
  const std::pair<int, int> usual = span_without_strays(days);
  // Whoever sets a bound on the dates has said which are meant.
  const auto is_bounded = [&](char side) {
    return std::ranges::any_of(breakdown.conditions, [&](const Condition& condition) {
      return indexed.fields.is_date(condition.field) && (condition.relation[0] == side || condition.relation == "=");
    });
  };
  const bool keeps_early = is_bounded('>');
  const bool keeps_late = is_bounded('<');
  std::vector<std::size_t> kept;
  std::vector<std::size_t> strays;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const bool is_stray = (days[i] < usual.first && !keeps_early) || (days[i] > usual.second && !keeps_late);
    (is_stray ? strays : kept).push_back(found[i]);
  }
  if (!strays.empty()) {
    const Date example = date(strays.front());
    const std::string bound = (day_number(example) < usual.first ? "date>=" : "date<=") + iso_date(example);
    notes.push_back(fmt::format("left out {} dated far from the rest, {} {}. If that date is right, add ‹where› {}",
                                count_of(strays.size(), "document"), strays.size() > 1 ? "such as" : "at",
                                iso_date(example), quote(bound)));
  }
  return kept;
}

ClusteredSample Population::sample(std::span<const std::size_t> some, std::vector<std::string>& notes,
                                   const Context& context) const {
  ClusteredSample found(some, clusters.get(context));
  if (20 * found.clusters() <= 19 * some.size()) {
    notes.push_back(fmt::format("the {} come from {}, and the intervals and tests allow for that",
                                count_of(some.size(), indexed.has_copies ? "document" : "profile"),
                                count_of(found.clusters(), indexed.has_copies ? "different text" : "client")));
  }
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
