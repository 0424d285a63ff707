#include "topicsmith/workspace/results/topic_colours.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <unordered_map>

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

}  // namespace

std::vector<std::vector<std::string>> topic_colours(const Model& model) {
  const auto is_shown = [](const Topic& topic) { return !topic.background && !topic.dead; };
  const auto families = static_cast<double>(std::ranges::count_if(model.levels.front().topics, is_shown));
  const bool is_tree = model.levels.size() > 1;
  const double step = is_tree && families <= 12 ? 360 / families : kGoldenAngle;
  const auto hue = [&](std::size_t family) { return kFirstHue + step * static_cast<double>(family); };

  std::unordered_map<std::string_view, std::size_t> family_of;
  std::vector<std::size_t> members;  // so far, by family
  std::vector<std::vector<std::string>> colours;
  for (const Level& level : model.levels) {
    std::vector<std::string>& own = colours.emplace_back();
    for (const Topic& topic : level.topics) {
      if (!is_shown(topic)) {
        own.push_back(kNoTopicColour);
      } else if (topic.parents.empty() || !family_of.contains(topic.parents[0].id)) {
        family_of[topic.id] = members.size();
        own.push_back(hex_colour(kLightnesses.at(members.size() % (is_tree ? 2 : 3)), hue(members.size())));
        members.push_back(0);
      } else {
        const std::size_t family = family_of.at(topic.parents[0].id);
        family_of[topic.id] = family;
        const std::size_t rank = members[family]++;
        const double turn = std::fmod(kGoldenAngle * static_cast<double>(rank) + 180, 360) - 180;
        own.push_back(hex_colour(kLightnesses.at(rank % 4), hue(family) + 0.7 * turn / std::max(families, 4.0)));
      }
    }
  }
  return colours;
}

}  // namespace topicsmith
