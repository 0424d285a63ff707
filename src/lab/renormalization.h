#pragma once

#include <cstdint>
#include <string_view>

#include "topicsmith/base/choices.h"
#include "topicsmith/lab/curves.h"
#include "topicsmith/measures/topic_shapes.h"

namespace topicsmith {

/// Which two topics are merged: those of the lowest Rényi entropy of their own, the closest by symmetric KL, or any.
enum class MergeRule : std::uint8_t { kEntropy, kKullbackLeibler, kRandom };

constexpr Choices choices_of(MergeRule /*any*/) { return {"rule", "entropy kl random"}; }

/// Koltcov and Ignatenko's: merges topics two at a time, with no training, and gives the Rényi entropy at 2, 3, …
/// topics. `topics` has a row for each.
Curve renormalize(MatrixView<const float> topics, std::vector<double> masses, MergeRule rule, std::uint64_t seed,
                  const Context& context);

}  // namespace topicsmith
