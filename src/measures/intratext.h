#pragma once

#include <vector>

#include "topicsmith/measures/coherence.h"
#include "topicsmith/measures/texts.h"
#include "topicsmith/measures/word_topics.h"

// The coherences of Alekseev, Bulatov and Vorontsov: do a topic's words come in clumps? Words that the model lacks are
// deleted first, and nothing crosses the end of a document.
namespace topicsmith {

/// The mean length of a topic's runs. A run starts at a word of the topic with a balance of 0.01, adds each word's
/// margin, and ends before the balance would fall below 0.
std::vector<TopicValue> toplen(const Texts& texts, const WordTopics& words, const Context& context);

/// − the mean over neighbours i, j of |x_i(z_i) − x_j(z_i)| + |x_i(z_j) − x_j(z_j)|.
TopicValue focon(const Texts& texts, const WordTopics& words, const Context& context);

/// − the mean over windows of each topic's variance within the window.
std::vector<TopicValue> semantic_variance(const Texts& texts, const WordTopics& words, std::size_t width,
                                          const Context& context);

struct PairLikeness {
  TopicValue l2;  // negated
  TopicValue cosine;
};

/// Means over the pairs of words that are under `width` apart.
PairLikeness semantic_pairs(const Texts& texts, const WordTopics& words, std::size_t width, const Context& context);

}  // namespace topicsmith
