#pragma once

#include <vector>

#include "topicsmith/corpus/segment.h"
#include "topicsmith/search/literals.h"

namespace topicsmith {

/// What is looked for, in a corpus's and its model's terms.
struct Query {
  std::vector<TokenCount> counts;  // each token once
  std::vector<TokenId> title;      // those of the sequence that are in a title
  std::vector<TokenId> sequence;
  /// By level, the shares of the subject topics; none if the model knows no token of it.
  std::vector<std::vector<float>> topics;
  std::vector<float> vector;  // its sentence vector, at unit length; empty if it has none
  double known = 1;           // the share of its words that the corpus has
  std::vector<Literal> literals;

  [[nodiscard]] bool has_words() const { return !counts.empty() || !literals.empty(); }
  [[nodiscard]] bool is_empty() const { return !has_words() && topics.empty() && vector.empty(); }
  [[nodiscard]] double length() const;
};

/// One query of several, each of which weighs the same whatever its length.
Query combine(std::vector<Query> parts);

/// Rocchio's rule, on words, topics and vectors: towards the mean of the relevant documents, and away from that of the
/// others.
Query refine(Query query, std::span<const Query> relevant, std::span<const Query> irrelevant);

}  // namespace topicsmith
