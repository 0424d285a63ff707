#pragma once

#include "topicsmith/analysis/layout.h"
#include "topicsmith/analysis/map/document_space.h"

namespace topicsmith {

/// Topics are laid out first, by their points' links to each other. A point starts in a circle around its topic's
/// place.
std::vector<Place> start_by_topics(const DocumentSpace& space, const SparseMatrix& nearest, const Context& context);

/// A new point starts beside the placed one that it has the strongest link to, in waves from the held ones. Those that
/// no wave reaches start at the rim.
void start_by_neighbours(const SparseMatrix& links, std::vector<bool> is_placed, std::vector<Place>& places);

}  // namespace topicsmith
