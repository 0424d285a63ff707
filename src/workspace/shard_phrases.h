#pragma once

#include "topicsmith/workspace/shards.h"

namespace topicsmith {

// Phrases depend on all the documents, so shards find them in rounds. Each tallies its pairs of words, and with the sum
// of those its triples. From both sums each then chooses the phrases that one machine would, and counts them.

/// Packed, since they only travel.
using PhraseTallies = std::string;
inline constexpr std::size_t kPhraseRounds = 2;

/// A shard as read_shard gave it, and what all of them know so far. `scratch` is an empty folder.
struct PhraseRound {
  const Shard& shard;
  const Census& own;
  const Census& whole;
  std::span<const std::string_view> earlier;  // frequent_tallies of each round before this one
  std::filesystem::path scratch;
};

PhraseTallies tally_phrases(const PhraseRound& round, const Context& context = {});
PhraseTallies add_tallies(std::string_view first, std::string_view second);
/// Of the sum over all the shards, those that can make a phrase.
PhraseTallies frequent_tallies(std::string_view sum, const Census& whole);

/// After the last round: the shard and its census with their phrases, and without the text.
std::pair<Shard, Census> with_phrases(const PhraseRound& round, const Context& context = {});

}  // namespace topicsmith
