#pragma once

#include <span>
#include <string>
#include <vector>

#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/profiles/profiling.h"

// How clients are trained on where the user does not say.
namespace topicsmith {

/// All that their purchases gave, and their attributes at a small weight. `present` are the modalities with tokens.
std::vector<ModalityChoice> default_client_modalities(const Profiling& profiling, std::span<const std::string> present);

/// No more than there are kinds of purchase, and few enough for each to have several clients.
int default_client_topics(const Profiling& profiling, std::size_t clients);

}  // namespace topicsmith
