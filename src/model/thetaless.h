#pragma once

#include "topicsmith/model/e_step.h"

namespace topicsmith {

/// The E-step of the model in which Θ is a function of Φ: one inner pass from the uniform `rules.start`.
/// It adds φ_wt ∂L/∂φ_wt, which counts Φ's effect through Θ too and so may be negative.
void thetaless_e_step(const Block& block, MatrixView<const float> phi, const ThetaRules& rules, Counters& counters,
                      const Context& context);

}  // namespace topicsmith
