#pragma once

#include <span>

#include "topicsmith/model/modelled_corpus.h"

namespace topicsmith {

/// Replaces provisional names with terms that are true of each topic's own documents: each is in a quarter of them or
/// more, unless those say too little. Of those it prefers phrases, nouns and what other topics' documents lack. No name
/// comes twice in the model. A topic with next to no documents keeps its name. `levels` are the model's.
void name_by_documents(std::span<Level> levels, const ModelledCorpus& source, std::span<const TopicDocuments> documents,
                       const Context& context);

}  // namespace topicsmith
