#pragma once

#include <memory>

#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/corpus/landmarks.h"

namespace topicsmith {

/// One landmark for about eight passages of a sample, by k-means on the vectors' 128 strongest axes. They depend on the
/// documents alone. Null if there are too few different vectors.
///
/// Copies take no part, nor do texts with no token of the dictionary: stock answers such as "No comment" are alike, and
/// would have landmarks to themselves.
std::shared_ptr<const Landmarks> find_landmarks(const Corpus& corpus, const Vocabulary& vocabulary,
                                                const Dictionary& dictionary, const Context& context);

}  // namespace topicsmith
