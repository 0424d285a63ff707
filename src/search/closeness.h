#pragma once

#include <span>
#include <vector>

#include "topicsmith/corpus/corpus.h"

// How close a text's sentence vectors are to a query's. For a query at unit length, the products are cosines.
namespace topicsmith {

/// The product with the text's closest passage. The text must have a passage.
float closeness(std::span<const float> query, VectorsView text);

/// Whether a passage of the text is 0.3 of the way from an average passage's cosine to 1. Nonsense seldom comes
/// so near, also with a model whose cosines are all .7 to .9. `mean` is mean_vector().
bool is_close(std::span<const float> query, VectorsView text, std::span<const float> mean);

/// The whole text's vector, or an empty one if it has none.
std::vector<float> whole_vector(VectorsView text);

/// sum += weight × vector, where an empty one stands for zeros.
void add_vector(std::span<const float> vector, double weight, std::vector<float>& sum);

/// The mean of all the passages, which is shorter than 1. Its product with a query is an average passage's cosine.
std::vector<float> mean_vector(const Corpus& corpus);

/// A vector less that mean: what sets it apart from the corpus. An empty one stays empty.
std::vector<float> centred(std::vector<float> vector, const Corpus& corpus);

}  // namespace topicsmith
