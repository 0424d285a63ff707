#pragma once

#include "topicsmith/model/recipe.h"

namespace topicsmith {

/// An estimate of the most memory, in bytes, that training these levels and indexing them takes, beside the blocks of
/// documents that it chooses to keep.
double memory_need(std::span<const LevelPlan> plans, const Dictionary& dictionary, std::uint64_t documents);

/// What the plans' budget leaves for those blocks. Throws, with the estimate, if the rest does not fit.
std::size_t spare_memory(std::span<const LevelPlan> plans, const Dictionary& dictionary, std::uint64_t documents);

}  // namespace topicsmith
