#pragma once

#include <span>

#include "topicsmith/corpus/token_table.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {

/// ln(p(u,v) / (p(u) p(v))) / −ln p(u,v) from counts of documents: −1 for never together, 1 for always.
double npmi(double together, double first, double second, double documents);

/// The documents of the sample that hold a word, ascending.
std::vector<std::uint32_t> documents_with(const Sample& sample, TokenId word);

/// The table C of the regularisers, words × words: each word's 20 companions of highest NPMI, counted by document,
/// mirrored so that it is symmetric.
SparseMatrix cooccurrence_table(const Sample& sample, const Context& context);

/// The same from another tool's pairs, whose tokens have these rows. A pair given in one direction counts in both.
SparseMatrix cooccurrence_table(const TokenTable& pairs, std::span<const std::optional<TokenId>> rows,
                                std::size_t words);

}  // namespace topicsmith
