#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/sparse.h"
#include "topicsmith/search/indexed_corpus.h"

namespace topicsmith {

/// Documents that are alike tend to be relevant together (the cluster hypothesis). For each of some scores, best first,
/// this is how far it is behind those of its five nearest neighbours: Σ cosine × max(0, gap) / (Σ cosine + 0.3).
/// Nothing is pulled down, so a lone right answer keeps its lead, and a gap is measured to the fourth score at most, so
/// one hit far ahead does not bring all its kin. `words` has a row at unit length for each score.
std::vector<double> gaps_to_neighbours(std::span<const double> scores, const SparseMatrix& words);

/// Moves each of the first 150 hits by a share of that gap, with likeness by telling words. The hits change order.
void lift_by_neighbours(const IndexedCorpus& indexed, double share, std::vector<ScoredDocument>& hits);

}  // namespace topicsmith
