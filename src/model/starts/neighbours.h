#pragma once

#include "topicsmith/base/matrix.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/model/starts/vector_neighbours.h"

namespace topicsmith {

/// Joins each of the sample's documents to those most like it, by x_d·x_e + 0.3 l_d·l_e. The graph is symmetric before
/// its rows are scaled to sum to 1. A document that shares no word with another has an empty row.
///
/// `words` are the cells of x, the sample's TF-IDF at unit length; `latent` has the rows l, at unit length too.
/// Candidates come from a fixed number of postings of a document's weightiest words, so the cost is linear.
///
/// With sentence vectors v, their nearest are candidates too, and the likeness is
/// v_d·v_e + word_weight (0.4 x_d·x_e + 0.3 l_d·l_e). Its scale then depends on the encoder, so a neighbour weighs by
/// its lead over the first that is left out.
SparseMatrix neighbour_graph(const Sample& sample, std::span<const float> words, MatrixView<const float> latent,
                             const Context& context, const VectorNeighbours* vectors = nullptr);

}  // namespace topicsmith
