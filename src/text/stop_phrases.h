#pragma once

#include <vector>

#include "topicsmith/base/parallel.h"
#include "topicsmith/text/normalizer.h"
#include "topicsmith/text/word_splitter.h"

// A phrase among the user's stop words is left out where its words stand together, and they stay elsewhere.
namespace topicsmith {

/// What a Lexicon needs to hold for a phrase of these words.
std::vector<Lexicon::Entry> stop_phrase_entries(std::span<const std::string> words, Normalizer& normalizer);

/// The bytes of a text that such phrases take, in the order of their starts.
std::vector<Range> find_stop_phrases(std::string_view text, const Lexicon& lexicon, WordSplitter& splitter,
                                     Normalizer& normalizer);

}  // namespace topicsmith
