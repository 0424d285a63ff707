#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

struct ComparedTopic {
  std::string id;
  std::string name;
  std::vector<std::string> own_words;  // of its top ten, those that its match lacks
};

struct TopicPair {
  std::optional<ComparedTopic> first;
  std::optional<ComparedTopic> second;
  std::optional<double> distance;  // Hellinger's, from 0 to 1
  std::vector<std::string> shared_words;
};

/// Matches the live subject topics of two models one to one, at the least total distance. The closest pairs come first,
/// and then the topics that have no match.
std::vector<TopicPair> match_topics(const Model& first, const Model& second, std::optional<int> level,
                                    const Context& context);

}  // namespace topicsmith
