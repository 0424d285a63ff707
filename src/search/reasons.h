#pragma once

#include <span>

#include "topicsmith/search/results.h"

namespace topicsmith {

/// Fills in the result's hits, each with why it was found, and the map of the query's subject. Topics are those of one
/// level. Near-duplicates are marked, and with `count_duplicates` count towards the `count` hits that are taken.
void explain(const IndexedCorpus& indexed, const Query& query, std::span<const ScoredDocument> ranking,
             std::size_t level, std::size_t count, bool count_duplicates, SearchResult& result, const Context& context);

}  // namespace topicsmith
