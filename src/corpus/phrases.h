#pragma once

#include <filesystem>
#include <string_view>

#include "topicsmith/corpus/pair_counter.h"
#include "topicsmith/corpus/segment.h"

namespace topicsmith {

inline constexpr std::size_t kMaxPhraseWords = 3;

/// Whether two tokens in a row can belong to one phrase: only a hyphen, or spaces and at most one line break, lie
/// between them, and the title does not end there. So no phrase holds a stop word.
bool are_adjacent(std::string_view text, std::size_t title_bytes, Span first, Span second);

/// Finds the phrases of two and three words that recur in a finished segment of prose, adds them to the vocabulary as
/// kPhraseModality, and stores each document's counts of them. A phrase's key is its words' keys joined by spaces.
/// Those with the keys `kept` are phrases however rare they are.
void find_phrases(const std::filesystem::path& segment_folder, Vocabulary& vocabulary, const Context& context,
                  std::span<const std::string> kept = {});

/// Stores a segment's counts of the phrases that the vocabulary has already.
void count_known_phrases(const std::filesystem::path& segment_folder, Vocabulary& vocabulary, const Context& context);

/// The documents that a phrase must be in, out of so many.
constexpr std::uint32_t least_phrase_df(std::uint64_t documents) { return documents < 5000 ? 3 : 5; }

/// A segment with a vocabulary of its own, which holds some of a corpus's documents.
struct CorpusShare {
  std::filesystem::path segment_folder;
  const Vocabulary& own;
  const Vocabulary& whole;
  std::uint64_t documents;  // of the whole
};

// The steps of find_phrases for such a share. `pairs` and `triples` are the sums of all the shares' tallies, less those
// below least_phrase_df. All are in the whole's ids.
PairTallies tally_word_pairs(const CorpusShare& share, const Context& context);
PairTallies tally_word_triples(const CorpusShare& share, const PairTallies& pairs, const Context& context);
/// Stores the counts, and returns the whole vocabulary followed by the phrases, which are counted in this share alone.
Vocabulary count_shared_phrases(const CorpusShare& share, const PairTallies& pairs, const PairTallies& triples,
                                const Context& context);

}  // namespace topicsmith
