#pragma once

#include <cstdint>

#include "topicsmith/model/sample.h"

namespace topicsmith {

/// Anchor words (Arora and others, 2013): takes the words whose co-occurrence rows lie farthest apart, one for each
/// topic, and writes every other row as a mixture of theirs. Returns words × topics, not normalised.
/// The rows are randomly projected, so memory is linear in the vocabulary.
Matrix<float> anchor_word_counts(const Sample& sample, std::size_t topics, std::uint64_t seed, const Context& context);

}  // namespace topicsmith
