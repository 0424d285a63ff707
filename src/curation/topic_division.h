#pragma once

#include "topicsmith/curation/editor.h"

namespace topicsmith {

/// Splits a topic of a large corpus from a sample of its documents, and trains no other topic.
///  1. Its part of each count is m_dw = n_dw φ_wt θ_td / p(w|d).
///  2. PLSA finds the parts in m, from groups of the documents whose largest topic it is.
///  3. Each word's weight goes to the parts as its counts did: φ_wk ∝ φ_wt p(k|w).
/// So the parts together are the topic, and have its zeros and its floors.
/// Throws if it has too few documents.
Drafts divide_topic(const Editor& editor, std::size_t topic, std::size_t parts, const Vocabulary& vocabulary);

/// Throws unless so many documents, whose largest topic this is, can start those parts.
void require_documents_to_split(const Topic& topic, std::size_t documents, std::size_t parts);

}  // namespace topicsmith
