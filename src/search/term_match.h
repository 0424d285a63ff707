#pragma once

#include <span>
#include <vector>

#include "topicsmith/search/candidates.h"

namespace topicsmith {

/// How well each candidate has the terms of a query.
struct TermMatch {
  /// BM25, with four changes that suit a query of a sentence or a few:
  /// - a document says what it is about at its start, so a word counts up to three times there;
  /// - a term weighs more if the documents that have it repeat it, since it is then a subject and no chance word;
  /// - terms that mostly occur together say one thing, and share their weight;
  /// - a rare term says most by being there at all, so its count saturates sooner.
  std::vector<double> scores;
  std::vector<double> coverage;  // the share of the single words' weight
};

/// `weights` are BM25's, each token once.
TermMatch match_terms(const IndexedCorpus& indexed, const Candidates& candidates, std::span<const TokenCount> weights,
                      std::span<const Literal> literals);

}  // namespace topicsmith
