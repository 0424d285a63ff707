#pragma once

#include <functional>
#include <span>

#include "topicsmith/model/e_step.h"

namespace topicsmith {

/// Rewrites p_tdw, given as positions × topics in the order of the text. Each row must still sum to 1 or be zeros.
using OrderHook = std::function<void(MatrixView<float> p)>;

/// The E-step for regularisers that need word order. It holds p_tdw for each position, so it is several times slower.
/// `sequence` gives a document's rows in text order; a count is spread evenly over its token's positions, and tokens
/// with no position are treated as usual.
void ordered_e_step(const Block& block, FunctionRef<std::vector<TokenId>(std::size_t document)> sequence,
                    MatrixView<const float> phi, const ThetaRules& rules, const OrderHook& rewrite, Counters& counters,
                    const Context& context);

}  // namespace topicsmith
