#pragma once

#include "topicsmith/curation/editor.h"

namespace topicsmith {

/// The mean of the topics, weighted by their masses.
Draft merged(std::span<const Draft> topics, const Dictionary& dictionary);

/// That mean takes the place of the first of them. It is good if they all were, and has all their notes. `name` is the
/// user's, or empty.
void merge_topics(Editor& editor, const std::vector<std::string>& ids, const std::string& name);

/// Replaces a topic by `parts` new ones, which start from groups of its documents and are trained with all the others
/// frozen, or in a local edit by divide_topic. Each gets its note. Throws if it has too few documents.
void split_topic(Editor& editor, const std::string& id, std::size_t parts, const Vocabulary& vocabulary);

/// Each is a token as it is shown, or else a text that `analyzer` reads as one.
void ban_words(Editor& editor, const std::string& id, std::span<const std::string> words,
               const AnalyzerSettings& analyzer);

/// Takes the topic's banned words, and the phrases that hold them, out of it. Throws if it has no other word.
void apply_bans(Draft& topic, const Dictionary& dictionary);

}  // namespace topicsmith
