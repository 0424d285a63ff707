#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_td = τ u_td f(θ_td). Smooths for τ > 0 and sparsifies for τ < 0.
/// A relative g means τ = g/(1−g) · (mean document length) / |S|, without the |S| if there is a power. For sparsing, a
/// shorter document's own length takes the mean's place, or a query of a few words would lose all its topics.
struct SmoothTheta {
  static constexpr std::string_view kName = "SmoothTheta";

  std::optional<double> power;  // f(x) = p·x^p; without it f = 1
  bool by_length = false;       // every document's own length takes the mean's place, and multiplies an absolute τ
  std::vector<std::string> documents;           // if any are listed, it acts on those alone, and so only in training
  std::vector<std::vector<float>> multipliers;  // u over the topics of S: one row for all, or one for each document

  [[nodiscard]] kernels::ThetaHook theta_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
