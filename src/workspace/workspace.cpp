#include "topicsmith/workspace/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "topicsmith/store/parts.h"

namespace topicsmith {

Workspace::Workspace(const Snapshot& snapshot)
    : snapshot_(snapshot),
      model_(load_model(snapshot)),
      model_info_(topicsmith::model_info(snapshot)),
      corpus_(StoredCorpus::load(snapshot)),
      words_(snapshot.checked_folder(kWordIndexPart), corpus_.documents, corpus_.vocabulary) {
  const std::filesystem::path folder = snapshot.checked_folder(kTopicIndexPart);
  for (const Level& level : model_.levels) indexes_.emplace_back(folder, indexes_.size(), level.topics);
  indexed_.emplace(IndexedCorpus{corpus_.documents, corpus_.vocabulary, model_, words_, indexes_,
                                 corpus_.description.analyzer.prose || corpus_.documents.has_repeated_tokens()});
}

std::size_t Workspace::level_index(std::optional<int> level) const { return topicsmith::level_index(model_, level); }

std::size_t level_index(const Model& model, std::optional<int> level) {
  const auto levels = static_cast<int>(model.levels.size());
  if (level && (*level < 1 || *level > levels)) {
    throw UsageError(fmt::format("there is no level {}: the levels are 1 to {}", *level, levels));
  }
  return static_cast<std::size_t>(level.value_or(levels) - 1);
}

std::vector<TopicShare> largest_topics(std::span<const double> weights, std::span<const Topic> topics,
                                       std::size_t count) {
  const double floor = std::accumulate(weights.begin(), weights.end(), 0.0) / 100;
  std::vector<TopicShare> shares;
  for (std::size_t t = 0; t < topics.size(); ++t) {
    if (weights[t] > floor) shares.push_back({topics[t].id, topics[t].name, weights[t]});
  }
  std::ranges::stable_sort(shares, std::greater(), &TopicShare::weight);
  shares.resize(std::min(count, shares.size()));
  return shares;
}

std::vector<WeightedWord> as_words(std::span<const WeightedToken> tokens, const Dictionary& dictionary) {
  std::vector<WeightedWord> words;
  for (const WeightedToken& token : tokens) words.push_back({dictionary.tokens()[token.row].form, token.weight});
  return words;
}

}  // namespace topicsmith
