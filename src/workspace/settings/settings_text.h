#pragma once

#include <span>
#include <string>

#include "topicsmith/store/stored_corpus.h"

// The reverse of reading a settings file.
namespace topicsmith {

/// The keys that give these settings, but for those at their defaults.
Json training_keys(const TrainSettings& settings);

/// The options of import that the description of a corpus tells of.
Json import_keys(const CorpusDescription& about);

/// As ‹modalities› takes them.
Json modality_texts(std::span<const ModalityChoice> choices);

/// A line for each key, or several for a long list. It is safe for a terminal.
std::string toml_lines(const Json& keys);

}  // namespace topicsmith
