#pragma once

#include "topicsmith/model/model.h"
#include "topicsmith/profiles/profiling.h"

namespace topicsmith {

// What a topic of purchases means, for each topic of a level.

using TokensByTopic = std::vector<std::vector<WeightedToken>>;

/// Shares of the money, where Φ has shares of the purchases' weights.
TokensByTopic top_spending(const Profiling& profiling, const Dictionary& dictionary, const Level& level,
                           std::size_t count);

/// By modality: who has the topic, among up to 20,000 clients, with θ from their purchases alone. Φ would overstate it,
/// since EM gives nearly all of a topic to one age as soon as that age has a little more of it.
std::map<std::size_t, TokensByTopic> attribute_mixes(const Corpus& clients, const Vocabulary& vocabulary,
                                                     const Model& model, const Level& level, std::size_t count);

}  // namespace topicsmith
