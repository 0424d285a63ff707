#include "topicsmith/search/topic_tree.h"

#include <map>

namespace topicsmith {

TopicTree::TopicTree(const Model& model) : above_(model.levels.size()) {
  for (const Level& level : model.levels) subjects_.push_back(subject_count(level.topics));
  for (std::size_t leaf = 0; leaf < leaves(); ++leaf) above_.back().emplace_back(leaf);
  for (std::size_t level = model.levels.size() - 1; level > 0; --level) {
    std::map<std::string_view, std::size_t> places;
    for (std::size_t a = 0; a < subjects_[level - 1]; ++a) places[model.levels[level - 1].topics[a].id] = a;
    const auto parent_of = [&](std::size_t child) -> std::optional<std::size_t> {
      for (const Parent& parent : model.levels[level].topics[child].parents) {
        if (places.contains(parent.id)) return places.at(parent.id);
      }
      return std::nullopt;
    };
    for (const std::optional<std::size_t> child : above_[level])
      above_[level - 1].push_back(child ? parent_of(*child) : std::nullopt);
  }
}

std::vector<double> TopicTree::sums(std::span<const double> by_leaf, std::size_t level) const {
  std::vector<double> totals(subjects_[level]);
  for (std::size_t leaf = 0; leaf < leaves(); ++leaf) {
    if (const auto topic = above(leaf, level)) totals[*topic] += by_leaf[leaf];
  }
  return totals;
}

std::vector<double> TopicTree::weights(std::span<const ThetaEntry> theta, std::size_t level) const {
  std::vector<double> totals(subjects_[level]);
  for_each_weight(theta, level, [&](std::size_t topic, double weight) { totals[topic] += weight; });
  return totals;
}

}  // namespace topicsmith
