#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// A second query, made of documents that are taken to be on the subject.
struct Feedback {
  std::vector<TokenCount> words;  // TF-IDF weights
  std::vector<float> direction;   // of topics
  std::vector<float> vector;      // centred
};

/// From the documents that a person marked, with the best of the hits in place of relevant ones if there are none.
Feedback gather_feedback(const IndexedCorpus& indexed, std::vector<ScoredDocument> hits,
                         std::span<const std::size_t> relevant, std::span<const std::size_t> irrelevant);

}  // namespace topicsmith
