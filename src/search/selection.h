#pragma once

#include <span>
#include <string_view>

#include "topicsmith/search/indexed_corpus.h"

// Documents that a page names by their numbers, as ids would take megabytes.
namespace topicsmith {

/// The field of a condition whose value is NUMBERING:BITS. BITS is Base64, and document d is bit d % 8 of byte d / 8.
inline constexpr std::string_view kSelectionField = "@points";

/// Throws a UsageError unless the documents still have the numbers that they had under that numbering.
void require_numbering(const IndexedCorpus& indexed, std::string_view numbering);

/// Those that any of the conditions on that field lists.
DocumentSet selected_documents(const IndexedCorpus& indexed, std::span<const Condition> alternatives);

}  // namespace topicsmith
