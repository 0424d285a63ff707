#pragma once

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// Whether documents that share a rare word have no nearer vectors than any others, as when a user's rows are in
/// another order than the documents. False if there are too few such pairs to tell.
bool vectors_seem_shuffled(const Corpus& corpus, const Vocabulary& vocabulary);

}  // namespace topicsmith
