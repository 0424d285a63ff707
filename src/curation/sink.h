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
///   - can be spared: of n documents with L different words each, over (n + 5) · 6 / L have it. A word that short
///     texts share is what they are about.
/// If those, with the ones that 60% of the documents have however short, make it a form, all its own words go: what
/// divides its documents is only the kind of form.
std::vector<TokenId> words_to_sink(const Draft& topic, const DocumentGroups& groups, const Sample& sample,
                                   const Dictionary& dictionary);

/// Whether a topic is a form that documents fill in: its sunk leading words are 60% of it, or three or more are 25%.
bool is_form(const Draft& topic, const std::vector<bool>& sunk, const Dictionary& dictionary);

/// By row: whether it is a word with one of the keys, or a phrase with such a word.
std::vector<bool> sunk_rows(std::span<const std::string> keys, const Dictionary& dictionary);

/// The term of the M-step that holds those rows at zero in every subject topic. On sparse rows they keep the floor.
PhiTermMaker sink_term(std::span<const std::string> keys, const Dictionary& dictionary);

}  // namespace topicsmith
