#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// Cuts a text into stretches of one topic. L and R are the means of p over the `window` positions before i and from i
/// on, weighted by 1 − background share, and l and r their largest topics. The topic switches to r where
/// (L_l − R_l + R_r − L_r) / 2 exceeds the threshold. The share τ of p_i within S moves to that topic.
struct TopicSegmentation {
  static constexpr std::string_view kName = "TopicSegmentation";

  int window = 10;
  double threshold = 0.5;

  [[nodiscard]] OrderHook order_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
