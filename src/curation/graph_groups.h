#pragma once

#include <limits>

#include "topicsmith/base/sparse.h"

// Groups of the nodes of a graph whose rows sum to 1. A grouping has the number of each node's group.
namespace topicsmith {

inline constexpr std::size_t kNoGroup = std::numeric_limits<std::size_t>::max();

/// How much likelier a group's links are if it is a block of its own than by chance, as a logarithm:
///   i ln(i V / v²) + (v − i) ln((v − i) V / (v (V − v)))
/// where v is the weight of its links, i that of those inside it, and V that of the whole graph's.
double block_fit(double inside, double volume, double total);

/// Up to `joins` times, joins the two linked groups that lose the least block_fit by it, but never two that are
/// `apart`, which has an entry for every group. Gives the group that each is now in: the one that was apart, or else
/// the larger.
std::vector<std::size_t> join_groups(const SparseMatrix& graph, std::span<const std::size_t> grouping,
                                     std::vector<bool> apart, std::size_t joins);

/// Moves each node to the group where a walk from it is likeliest to end, if it ends at each step with the chance 0.2
/// and after four at most. So a node leaves its group only if most around it disagree. One in no group stays so.
std::vector<std::size_t> follow_neighbours(const SparseMatrix& graph, std::span<const std::size_t> grouping,
                                           std::size_t groups, const Context& context);

}  // namespace topicsmith
