#pragma once

#include <span>

#include "topicsmith/kernels/mixtures.h"

// For the regulariser OneTopic. `posterior` starts a matrix's row, and has a place for each subject topic of the pass.
namespace topicsmith::kernels {

/// posterior_t ∝ exp(sharpness Σ_w n_dw c_w ln(1 + lift_w φ_wt)), with c_w = ‖φ_w‖₂ / ‖φ_w‖₁ and `lifts` by cell.
/// A topic that the pass did not count gets 0.
void one_topic_posterior(const InnerPass& pass, std::span<const float> lifts, float sharpness,
                         std::span<float> posterior);

/// sum_t += share · (posterior_t Σ_u n_ud − n_td).
void move_counts(const InnerPass& pass, std::span<const float> posterior, float share, std::span<float> sum);

}  // namespace topicsmith::kernels
