#include "topicsmith/workspace/topics.h"

#include <utility>

namespace topicsmith {
namespace {

std::vector<TopicSummary> summarize(const Level& level, int number, const Dictionary& dictionary, std::size_t words) {
  double total = 0;
  for (const Topic& topic : level.topics) total += topic.mass;
  std::vector<TopicSummary> summaries;
  for (const Topic& topic : level.topics) {
    summaries.push_back({topic.id, number, topic.name, topic.background, topic.dead, ratio(topic.mass, total)});
  }
  for (std::size_t modality = 0; modality < dictionary.modality_count(); ++modality) {
    const auto tops = top_tokens(level.phi, dictionary.rows(modality), words);
    for (std::size_t t = 0; t < summaries.size(); ++t) {
      auto& list =
          modality == 0 ? summaries[t].words : summaries[t].modalities[dictionary.tokens().modalities()[modality]];
      for (const WeightedToken& token : tops[t]) list.push_back({dictionary.tokens()[token.row].form, token.weight});
    }
  }
  return summaries;
}

}  // namespace

TopicList list_topics(const Workspace& workspace, std::size_t words) {
  TopicList list;
  int number = 0;
  for (const Level& level : workspace.model().levels) {
    for (TopicSummary& topic : summarize(level, ++number, workspace.model().dictionary, words)) {
      list.topics.push_back(std::move(topic));
    }
  }
  return list;
}

}  // namespace topicsmith
