#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "topicsmith/base/choices.h"

namespace topicsmith {

/// How two distributions over the subject topics are compared. Distances are negated, so more is always closer.
enum class Similarity : std::uint8_t { kCosine, kEuclidean, kManhattan, kHellinger, kKullbackLeibler, kJensenShannon };

constexpr Choices choices_of(Similarity /*any*/) { return {"measure", "cosine euclidean manhattan hellinger kl js"}; }

/// By the definition. For Kullback–Leibler, the document is mixed 99:1 with the uniform distribution.
double similarity(Similarity measure, std::span<const float> query, std::span<const float> document);

/// Every measure but the cosine rises with Σ_t shared_term(q_t, d_t), less ‖d‖² for the Euclidean. The cosine is that
/// sum over ‖q‖‖d‖. A term is 0 unless both have the topic and rises with d_t, which is what an inverted index needs.
float shared_term(Similarity measure, float query, float document, std::size_t topics);

}  // namespace topicsmith
