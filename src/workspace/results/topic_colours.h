#pragma once

#include "topicsmith/model/model.h"

namespace topicsmith {

inline const std::string kNoTopicColour = "#9aa1a8";

/// As #rrggbb, by level and topic. A family has one hue. They follow the model's order, and not the sizes, so that a
/// topic keeps its colour as documents come.
std::vector<std::vector<std::string>> topic_colours(const Model& model);

}  // namespace topicsmith
