#pragma once

#include "topicsmith/curation/draft.h"

namespace topicsmith {

/// Adds to the finest level the topic of some documents, without training. `topic` has its id and name.
///
/// The dictionary gains those of `tokens` that are the documents' own: two of them have the token, and they are a
/// quarter of all that do. No other topic changes, but that a sparse one's floor now covers these too. In a hierarchy
/// its parent is the topic that weighs most in the documents.
void add_topic_of_documents(Model& model, Topic topic, const Corpus& documents, const Vocabulary& vocabulary,
                            std::span<const std::vector<TokenId>> tokens, const Context& context);

}  // namespace topicsmith
