#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/search/text_index.h"

namespace topicsmith {

/// The keys of the words before and after one; empty where there is none.
struct WordContext {
  std::string before;
  std::string after;
};

/// The word of the text that a key is most likely a slip for. Of those the fewest edits away, it is the one that most
/// documents have in that context, and else the commonest. An edit adds, drops or changes a letter, or swaps two
/// neighbours, and an accent is none. A word of four letters may be one edit away, and one of eight two. Slips are rare
/// in the first letter, so a word of under seven must keep that among its first two.
std::optional<std::string> nearest_word(const TextIndex& index, std::string_view key, const WordContext& context = {});

}  // namespace topicsmith
