#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/search/text_index.h"

namespace topicsmith {

/// The word of the text that a key is most likely a slip for: the commonest of those the fewest edits away. An edit
/// adds, drops or changes a letter, or swaps two neighbours. A word of four letters may be one edit away, and one of
/// eight two. Slips are rare in the first letter, so a word of under seven must keep that among its first two.
/// One that differs only in its accents comes before all.
std::optional<std::string> nearest_word(const TextIndex& index, std::string_view key);

}  // namespace topicsmith
