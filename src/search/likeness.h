#pragma once

#include <span>
#include <vector>

#include "topicsmith/corpus/corpus.h"

// How close a text's sentence vectors are to a query's. All vectors are at unit length.
namespace topicsmith {

/// Halfway between the cosine of the text's closest passage and the mean cosine of its passages, by their lengths. So
/// it is at most the former. The text must have a passage.
float likeness(std::span<const float> query, VectorsView text);

/// The text must have a passage.
const Passage& closest_passage(std::span<const float> query, VectorsView text);

/// The whole text's vector, or an empty one if it has none.
std::vector<float> whole_vector(VectorsView text);

}  // namespace topicsmith
