#pragma once

#include <string>
#include <vector>

#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// What a corpus repeats most, for a person to read: its commonest boilerplate and its most copied texts, if they are
/// in a hundredth of the documents. A large corpus is judged by a sample.
std::vector<std::string> describe_repeats(const Corpus& corpus, const Vocabulary& vocabulary, bool prose,
                                          const Context& context);

}  // namespace topicsmith
