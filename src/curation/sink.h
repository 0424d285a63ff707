#pragma once

#include "topicsmith/curation/draft.h"
#include "topicsmith/model/sample.h"

// A bad topic is junk, whose words should be in no topic, or a mixture, whose subjects need their words. The words tell
// which: those of junk run through all its documents, and those of a mixture's subjects divide them. The first kind are
// sunk: no subject topic that is trained may hold them, so the background takes them.
namespace topicsmith {

/// Some of a sample's rows in each of a few groups.
using DocumentGroups = std::vector<std::vector<std::size_t>>;

/// The rows of the words to sink, given a bad topic's documents in groups of like ones. Of its fifteen likeliest words,
/// they are those that
///   - are its own: its documents are a quarter of those with the word, and have it three times as often as the rest;
///   - divide nothing: every group has it at least a quarter as often as they all do;
///   - can be spared: with n documents of L different words, more than min(0.8, 6 / L) · (n + 5) have it. A word in
///   half
///     of some short texts is what those are about.
std::vector<TokenId> words_to_sink(const Draft& topic, const DocumentGroups& groups, const Sample& sample,
                                   const Dictionary& dictionary);

/// The term of the M-step that holds these words, and the phrases with one of them, at zero in every subject topic. On
/// sparse rows they keep the floor.
PhiTermMaker sink_term(std::span<const std::string> keys, const Dictionary& dictionary);

}  // namespace topicsmith
