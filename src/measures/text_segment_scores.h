#pragma once

#include <cstdint>
#include <vector>

#include "topicsmith/measures/coherence.h"
#include "topicsmith/measures/texts.h"
#include "topicsmith/measures/word_topics.h"

namespace topicsmith {

/// What is taken from a word's relatedness to a topic.
enum class Specificity : std::uint8_t { kNone, kMaximum, kAverage };

struct TextSegmentSettings {
  std::size_t gap = 10;  // foreign words in a row that close a segment
  std::size_t window = 10;
  Specificity specificity = Specificity::kNone;
};

/// By topic: means within each document, and then over the documents that have a word of the topic.
struct TextSegmentScores {
  std::vector<TopicValue> length;  // the topic's words in a segment
  std::vector<TopicValue> weight;  // their relatedness
  std::vector<TopicValue> window;  // that of all words within half a window of one; windows do not overlap
};

/// The intra-text coherences of TopicNet and OptimalNumberOfTopics. Words that the model lacks keep their places.
TextSegmentScores segment_scores(const Texts& texts, const WordTopics& words, const TextSegmentSettings& settings,
                                 const Context& context);

}  // namespace topicsmith
