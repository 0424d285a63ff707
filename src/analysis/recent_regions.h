#pragma once

#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

// The parts of a graph of neighbours that hold recent documents and almost no old ones. The graph's rows sum to 1, and
// it must have been made without regard to which documents are recent.
namespace topicsmith {

struct RecentRegion {
  std::vector<std::size_t> nodes;  // its recent ones, those with most links inside it first
  bool is_sure = false;            // chance gives such a region in one graph of 100, and others under once a graph
};

/// What a node adds to a walk's evidence: the log-likelihood ratio of a new subject, where a node is recent with the
/// chance q, to no change, where that is the recent nodes' share p. q has 30 times the odds of p, and is 2/3 or more.
struct WalkSteps {
  explicit WalkSteps(double p);

  double recent;  // ln(q / p)
  double old;     // ln((1 − q) / (1 − p))
};

/// From each recent node a walk goes to the node whose links lead most to the recent ones that it has met, less half of
/// those to the old ones. It chooses before it looks, so without change the likelihood ratio is a martingale, and by
/// Ville's inequality any of n walks ever reaches n / α with a chance of α at most. A region is a walk up to its
/// highest point.
///
/// A known subject that surges has such stretches too. But there the old documents have as many recent neighbours as
/// the recent ones do, so those are left out. The rest are cut and joined until each is one subject, by `points`: the
/// nodes at unit length.
std::vector<RecentRegion> find_recent_regions(const SparseMatrix& graph, const Matrix<float>& points,
                                              const std::vector<bool>& is_recent, const Context& context);

}  // namespace topicsmith
