#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/corpus/vocabulary.h"

namespace topicsmith {

/// For each candidate, how much of the query's wording it shares: a cosine of their runs of `words` tokens, 2 or 3.
/// A run weighs less the more of the candidates have it, since then it is only the language of the field. So this needs
/// no index of runs. A run that the query repeats counts once: it is mostly a name, and no quotation.
std::vector<double> shared_runs(std::span<const TokenId> query, std::size_t words,
                                std::span<const std::vector<TokenId>> candidates, const Context& context);

}  // namespace topicsmith
