#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// Makes neighbouring words share topics: p_i += τ Σ p_j over j from i − window/2 up to i + window/2 − 1, normalised.
/// τ is the same whether relative or absolute.
struct SmoothPtdw {
  static constexpr std::string_view kName = "SmoothPtdw";

  int window = 10;
  double threshold = 1;  // words with a larger background share neither give nor take
  bool product = false;  // instead the share τ of p_i moves to norm(p_{i−1} p_i p_{i+1})

  [[nodiscard]] OrderHook order_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
