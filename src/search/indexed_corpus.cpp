#include "topicsmith/search/indexed_corpus.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/search/closeness.h"

namespace topicsmith {

std::vector<double> IndexedCorpus::weights(std::size_t document, std::size_t level) const {
  return assignment.weights(document, level);
}

const Topic* IndexedCorpus::main_topic(std::size_t document, std::size_t level) const {
  const std::optional<std::size_t> topic = assignment.main_topic(document, level);
  return topic ? &model.levels[level].topics[*topic] : nullptr;
}

Query IndexedCorpus::query_of(std::size_t document) const {
  Query query{.sequence = corpus[document].sequence()};
  query.title.assign(query.sequence.begin(),
                     query.sequence.begin() + static_cast<std::ptrdiff_t>(corpus[document].title_tokens()));
  corpus[document].all_counts(query.counts);
  query.vector = whole_vector(corpus[document].vectors());
  if (std::ranges::any_of(topics, [&](const TopicIndex& index) { return index.norms()[document] == 0; })) return query;
  for (const TopicIndex& index : topics) index.subject_shares(document, query.topics.emplace_back());
  return query;
}

std::vector<LevelQuery> IndexedCorpus::at_levels(const Query& query, Range levels) const {
  std::vector<LevelQuery> queries;
  for (std::size_t level = levels.begin; level < levels.end; ++level)
    queries.push_back({&topics[level], query.topics[level]});
  return queries;
}

std::size_t level_index(const Model& model, std::optional<int> level) {
  const auto levels = static_cast<int>(model.levels.size());
  if (level && (*level < 1 || *level > levels)) {
    throw UsageError(fmt::format("there is no level {}: the levels are 1 to {}", *level, levels));
  }
  return static_cast<std::size_t>(level.value_or(levels) - 1);
}

}  // namespace topicsmith
