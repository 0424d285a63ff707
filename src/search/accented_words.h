#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/search/text_index.h"

namespace topicsmith {

/// The keys, ascending, of the text's words that are this one with accents or strokes: zürich for zurich, and łódź for
/// lodz. Only a key of ASCII has any, so й is never taken for и.
std::vector<std::string> accented_words(const TextIndex& index, std::string_view key);

}  // namespace topicsmith
