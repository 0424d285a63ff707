#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/analysis/comparison.h"

namespace topicsmith {

struct Comparison {
  std::string first;
  std::string second;
  std::vector<TopicPair> pairs;  // the closest first, and then the topics that have no match
};

/// Matches the subject topics of two models one to one. Each is named as for find_model, or is another workspace's
/// current one. The second is by default the current model, and the first its parent.
Comparison compare(const std::filesystem::path& root, std::optional<std::string> first,
                   std::optional<std::string> second, std::optional<int> level, const Context& context = {});

}  // namespace topicsmith
