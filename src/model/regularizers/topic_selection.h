#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_td = −τ n_td · n / (T n_t): removes the topics lighter than τ times the mean, so τ must be below 1.
/// n_t is from the pass before, and n and T count all the topics of S, so that the bar stays put as topics die.
struct TopicSelection {
  static constexpr std::string_view kName = "TopicSelection";

  [[nodiscard]] kernels::ThetaHook theta_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
