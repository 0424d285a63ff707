#pragma once

#include <span>
#include <vector>

#include "topicsmith/corpus/corpus.h"
#include "topicsmith/search/ranking.h"

namespace topicsmith {

/// For each candidate, how much of the query's wording it shares: a cosine of their runs of `words` tokens, 2 or 3.
/// A run weighs less the more of the candidates have it, since then it is only the language of the field. So this needs
/// no index of runs.
std::vector<double> shared_runs(std::span<const TokenId> query, std::size_t words, const Corpus& corpus,
                                std::span<const ScoredDocument> candidates, const Context& context);

}  // namespace topicsmith
