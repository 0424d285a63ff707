#pragma once

#include "topicsmith/model/regularizer.h"

namespace topicsmith {

/// Ten words cannot carry a mixture: EM would make a topic of each frequent word. So a short text's subject counts go
/// to the one topic that best explains all its tokens together:
///
///     r_td = τ s_d (q_td Σ_u n_ud − n_td),      s_d = max(0, 1 − (n_d / length)²)²
///     q_td ∝ exp 5 Σ_w n_dw c_w ln(0.7 φ_wt + 0.3 f_w),      c_w = ‖φ_w‖₂ / ‖φ_w‖₁ over the subject topics
///
/// s falls smoothly from 1 to 0, so a corpus of mixed lengths has no cliff. The corpus's frequency f keeps one odd word
/// from ruling a topic out. c is 1/√k for a word that k topics share: words such as "error" and "file" come together,
/// and at full weight they would pull texts away from their subjects. IDF in its place did harm, as a rare word's φ is
/// noise.
struct OneTopic {
  static constexpr std::string_view kName = "OneTopic";
  /// Of its strength, what the finished model keeps. That is enough to put the same topic first, and it leaves a text
  /// its other topics, without which search found a tenth less.
  static constexpr double kInferenceShare = 0.15;
  double length = 100;  // in weighted tokens, or in different ones if those are more

  [[nodiscard]] kernels::ThetaHook theta_term(Strength strength, const Scope& scope) const;
};

}  // namespace topicsmith
