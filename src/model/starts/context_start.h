#pragma once

#include "topicsmith/model/sample.h"

namespace topicsmith {

/// Contextual document clustering, or CDC (Dobrynin, Patterson and Rooney, 2004): words whose neighbours are unusually
/// predictable are specific to a subject. Their contexts are clustered, and each cluster is a topic.
/// Returns words × topics, not normalised.
Matrix<float> context_word_counts(const Collection& collection, const Sample& sample, std::size_t topics,
                                  const Context& context);

}  // namespace topicsmith
