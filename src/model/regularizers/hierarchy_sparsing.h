#pragma once

#include <string_view>

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// r_ta = −τ (1/A − p(a|t)), with p(a|t) = norm_a ψ_ta: a child keeps its above-average parents and loses the rest.
/// A relative g means τ = g n_a / T for each parent.
struct HierarchySparsing {
  static constexpr std::string_view kName = "HierarchySparsing";

  [[nodiscard]] PsiHook psi_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
