#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// A second query, made of documents that are taken to be on the subject.
struct Feedback {
  std::vector<TokenCount> words;  // TF-IDF weights
  std::vector<float> vector;      // centred
  /// By level, how surely each subject topic is one of the subject's: m / (m + 4p + u), for its mean shares m in those
  /// documents, p in the corpus and u in the documents marked as not relevant. These are the cascade's active topics,
  /// but by degrees, and told by hits, which have far more text than a query.
  std::vector<std::vector<float>> active;
};

/// From the documents that a person marked, with the best of the hits in place of relevant ones if there are none.
Feedback gather_feedback(const IndexedCorpus& indexed, std::vector<ScoredDocument> hits,
                         std::span<const std::size_t> relevant, std::span<const std::size_t> irrelevant);

/// The `count` largest cells of a document's TF-IDF vector that another document may share, at unit length.
std::vector<TokenCount> telling_words(const IndexedCorpus& indexed, std::size_t document, std::size_t count);

}  // namespace topicsmith
