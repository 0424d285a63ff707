#pragma once

#include <vector>

#include "topicsmith/corpus/boilerplate.h"

namespace topicsmith {

/// For each document, the one that stands for its group of copies, which is the shortest; mostly that is itself.
/// Texts are copies if, boilerplate aside, they share all their runs of three tokens but two, or but a fifth. Texts of
/// under five tokens, and bags of words, must be equal. The groups do not depend on the order of the documents.
std::vector<std::size_t> find_originals(const Corpus& corpus, std::span<const TokenHash> hashes,
                                        const Boilerplate& boilerplate, bool has_order, const Context& context);

}  // namespace topicsmith
