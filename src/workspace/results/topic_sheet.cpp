#include "topicsmith/workspace/results/topic_sheet.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace topicsmith {
namespace {

constexpr double kFirstHue = 250;  // degrees; blue
constexpr double kGoldenAngle = 137.508;
/// They show on both a white and a dark page.
constexpr std::array kLightnesses{0.58, 0.68, 0.52, 0.63};

/// From Oklch (Ottosson, 2020), in which equal steps look equal.
std::string hex_colour(double lightness, double hue) {
  constexpr double kChroma = 0.135;
  const double a = kChroma * std::cos(hue * std::numbers::pi / 180);
  const double b = kChroma * std::sin(hue * std::numbers::pi / 180);
  const double l = std::pow(lightness + 0.3963378 * a + 0.2158038 * b, 3);
  const double m = std::pow(lightness - 0.1055613 * a - 0.0638542 * b, 3);
  const double s = std::pow(lightness - 0.0894842 * a - 1.2914855 * b, 3);
  std::string hex = "#";
  for (const double linear : {4.076742 * l - 3.307712 * m + 0.230970 * s, -1.268438 * l + 2.609757 * m - 0.341319 * s,
                              -0.004196 * l - 0.703419 * m + 1.707615 * s}) {
    const double light = std::clamp(linear, 0.0, 1.0);
    hex += fmt::format(
        "{:02x}", std::lround(255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055)));
  }
  return hex;
}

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
  choose_colours();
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
  return topic.parents.empty() ? topic : family(list_.topics[places_.at(topic.parents[0])]);
}

std::string TopicSheet::unit() const {
  const auto& profiling = workspace_->corpus().description.profiling;
  if (!profiling) return "document";
  return profiling->rules.per ? "profile" : "client";
}

// By the model's order, and not by size, so that a topic keeps its colour as documents come.
void TopicSheet::choose_colours() {
  const auto families = static_cast<double>(largest(1).size());
  std::map<std::string, double> hues;
  std::map<std::string, std::size_t> members;  // so far, by family; those of the top level count under ""
  for (const TopicSummary& topic : list_.topics) {
    if (topic.background || topic.dead) {
      colours_[topic.id] = kNoTopicColour;
    } else if (topic.parents.empty()) {
      const std::size_t rank = members[""]++;
      const double step = levels() > 1 && families <= 12 ? 360 / families : kGoldenAngle;
      hues[topic.id] = kFirstHue + step * static_cast<double>(rank);
      colours_[topic.id] = hex_colour(kLightnesses.at(levels() > 1 ? rank % 2 : rank % 3), hues[topic.id]);
    } else {
      const std::string& head = family(topic).id;
      const std::size_t rank = members[head]++;
      const double turn = std::fmod(kGoldenAngle * static_cast<double>(rank) + 180, 360) - 180;
      colours_[topic.id] = hex_colour(kLightnesses.at(rank % 4), hues[head] + 0.7 * turn / std::max(families, 4.0));
    }
  }
}

}  // namespace topicsmith
