#pragma once

#include <optional>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

enum class DocumentOrder : std::uint8_t { kTypical, kDoubtful, kNewest, kOldest, kStored };

constexpr Choices choices_of(DocumentOrder /*any*/) { return {"order", "typical doubtful newest oldest stored"}; }

/// Of a document's main topic at that level; 0 if it has none.
double main_weight(const Assignment& assignment, std::size_t document, std::size_t level);

/// The open documents that stand at these places of an order. Ties keep the stored order, so pages never overlap, and
/// documents with no date come last. kTypical is by falling main_weight, after the typical documents of `topic`, since
/// short texts all weigh 1; kDoubtful is by rising weight.
std::vector<std::size_t> documents_in_order(const IndexedCorpus& indexed, const DocumentSet& open, DocumentOrder order,
                                            std::size_t level, std::optional<std::size_t> topic, Range places,
                                            const Context& context);

}  // namespace topicsmith
