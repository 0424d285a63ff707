#pragma once

#include <span>

#include "topicsmith/search/folding.h"
#include "topicsmith/search/results.h"

namespace topicsmith {

/// So many hits are mapped, unless more are listed.
inline constexpr std::size_t kMappedHits = 100;

/// The layout of a query's subject, from its hits. A group names those of them that are among the `listed` first.
QueryMap map_subject(const IndexedCorpus& indexed, const Query& query, std::span<const FoldedHit> hits,
                     std::size_t listed, std::size_t level, const Context& context);

}  // namespace topicsmith
