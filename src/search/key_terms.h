#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// The words and phrases of a subject that a query lacks: those that many of its hits have and few other documents do.
/// A word is left out for a phrase that holds it.
std::vector<TokenId> key_terms(const IndexedCorpus& indexed, const Query& query, std::span<const std::size_t> hits,
                               std::size_t count);

}  // namespace topicsmith
