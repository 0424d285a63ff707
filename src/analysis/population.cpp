#include "topicsmith/analysis/population.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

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
  const DocumentSet open = apply_conditions(indexed.fields, breakdown.conditions, context);
  const std::span<const float> norms = indexed.topics[level].norms();
  for (std::size_t d = 0; d < norms.size(); ++d) {
    if (norms[d] > 0 && open.contains(d)) documents.push_back(d);
  }
  if (documents.empty()) throw Error("no document that has topics meets the conditions");
}

std::vector<std::size_t> Population::dated(std::vector<std::string>& notes) const {
  std::vector<std::size_t> found;
  std::ranges::copy_if(documents, std::back_inserter(found), [&](std::size_t document) { return date(document) != 0; });
  if (found.empty()) throw UsageError(std::string(dating.if_absent));
  if (found.size() < documents.size())
    notes.push_back("left out " + count_of(documents.size() - found.size(), "document") + " without a date");
  return found;
}

void Population::operator()(std::size_t document, std::span<float> shares) const {
  const std::span<const float> theta = indexed.topics[level].theta(document).first(indexed.topics[level].subjects());
  const float total = std::reduce(theta.begin(), theta.end());
  for (std::size_t t = 0; t < topics.size(); ++t) shares[t] = theta[topics[t]] / total;
}

}  // namespace topicsmith
