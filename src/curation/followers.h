#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith {

/// A document, and the topic that it should have.
struct Placement {
  std::size_t document;
  std::size_t topic;

  bool operator==(const Placement&) const = default;
};

/// The documents that should go where corrected ones went, ascending. For each node of the graph, whose rows sum to 1,
/// `weights` has those of the subject topics, and `present` the topic that it has now.
///
/// A mistake is seldom alone, and its fellows are its neighbours in the same topic. So a correction c from a to b gives
/// each document d of a
///
///     240 · (the part of a's corrections that go to b) · P(d → c) · √((θ_bd + 0.01) / (θ_bc + 0.01))
///
/// votes for b, against the one that d has for staying. P is the chance that a walk from d, inside a, ends at c.
/// Corrections that scatter to many topics are odd documents, and so have few followers. One that confirms the model
/// votes for staying. With m mistakes, the votes for leaving are cut to a mean of m / (m + ½), so a topic never
/// leaves as a whole.
std::vector<Placement> find_followers(const SparseMatrix& graph, MatrixView<const float> weights,
                                      std::span<const std::size_t> present, std::span<const Placement> corrected,
                                      const Context& context);

}  // namespace topicsmith
