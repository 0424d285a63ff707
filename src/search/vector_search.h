#pragma once

#include <span>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/ranking.h"

namespace topicsmith {

/// The `count` documents of the greatest closeness() to a vector; those without vectors are left out. Every passage's
/// cosine is estimated from its signs, and a document is scored in full if that estimate and twice its error would
/// bring it among the `sure` best so far. So scores are exact, and whatever the vectors are like, a document that
/// belongs there is missed at most one time in forty. For the later places it is one time in six, which halves the
/// time.
std::vector<ScoredDocument> search_vectors(const Corpus& corpus, std::span<const float> query, std::size_t count,
                                           std::size_t sure, const DocumentSet& open, const Context& context);

}  // namespace topicsmith
