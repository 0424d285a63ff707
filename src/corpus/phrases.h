#pragma once

#include <filesystem>
#include <string_view>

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

}  // namespace topicsmith
