#pragma once

#include "topicsmith/model/recipe.h"

namespace topicsmith {

/// The bytes that the plans' budget leaves for keeping blocks of documents, once the levels' training and indexing have
/// theirs. Throws, with the estimate, if those do not fit.
std::size_t spare_memory(std::span<const LevelPlan> plans, const Dictionary& dictionary, std::uint64_t documents);

}  // namespace topicsmith
