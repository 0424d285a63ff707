#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// Draws each document's background share b towards `share`, with the weight of τ times the document's length:
/// R = τ n_d [share · ln b + (1 − share) · ln(1 − b)]. A prior from below alone would let the background take over a
/// large subject. The subject topics' part follows their clipped counters, so it undoes no sparsing.
struct BackgroundShare {
  static constexpr std::string_view kName = "BackgroundShare";

  double share = 0.57;

  [[nodiscard]] kernels::ThetaHook theta_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
