#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// Numbers the words of all the texts, one after another, and leaves a place empty after each title and each text so
/// that no phrase spans two. `on_word` gets each key in ascending order, with its list of places.
/// Returns the place at which each document starts, and the total.
///
/// The words wait in `scratch`, or in memory if that is empty. They are read once for every `held` bytes of lists.
std::vector<std::uint64_t> invert_text(const Corpus& corpus, const std::filesystem::path& scratch,
                                       FunctionRef<void(std::string_view key, std::string_view places)> on_word,
                                       const Context& context, std::size_t held = std::size_t{1} << 28);

}  // namespace topicsmith
