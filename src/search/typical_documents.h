#pragma once

#include "topicsmith/model/modelled_corpus.h"

namespace topicsmith {

inline constexpr std::size_t kTypicalDocuments = 20;

/// For each topic of a level, up to twenty of its own documents, the most typical first and without near copies. They
/// are ranked by their TF-IDF cosine with the topic's top words, times the topic's `weight` in them.
TopicDocuments find_typical_documents(const ModelledCorpus& source, std::size_t level, const TopicDocuments& own,
                                      FunctionRef<double(std::size_t document, std::size_t topic)> weight,
                                      const Context& context);

}  // namespace topicsmith
