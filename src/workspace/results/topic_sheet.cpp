#include "topicsmith/workspace/results/topic_sheet.h"

#include <algorithm>

namespace topicsmith {
namespace {

std::vector<const TopicSummary*> live_by_share(const TopicList& list, FunctionRef<bool(const TopicSummary&)> wanted) {
  std::vector<const TopicSummary*> found;
  for (const TopicSummary& topic : list.topics) {
    if (!topic.background && !topic.dead && wanted(topic)) found.push_back(&topic);
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const TopicSummary* topic) { return std::pair(topic->size, topic->share); });
  return found;
}

}  // namespace

TopicSheet::TopicSheet(const Workspace& workspace, TopicList list) : workspace_(&workspace), list_(std::move(list)) {
  for (const TopicSummary& topic : list_.topics) places_.emplace(topic.id, places_.size());
}

const TopicSummary& TopicSheet::operator[](const std::string& id) const {
  const TopicPlace place = find_topic(workspace_->model(), id);
  return list_.topics[places_.at(workspace_->model().levels[place.level].topics[place.topic].id)];
}

std::vector<const TopicSummary*> TopicSheet::largest(int level) const {
  return live_by_share(list_, [&](const TopicSummary& topic) { return topic.level == level; });
}

std::vector<const TopicSummary*> TopicSheet::children(const TopicSummary& topic) const {
  return live_by_share(
      list_, [&](const TopicSummary& child) { return !child.parents.empty() && child.parents[0] == topic.id; });
}

const TopicSummary& TopicSheet::family(const TopicSummary& topic) const {
  const auto* top = &topic;
  while (!top->parents.empty()) top = &list_.topics[places_.at(top->parents[0])];
  return *top;
}

std::string TopicSheet::unit() const {
  const auto& profiling = workspace_->corpus().description.profiling;
  if (!profiling) return "document";
  return profiling->rules.per ? "profile" : "client";
}

}  // namespace topicsmith
