#pragma once

#include <array>
#include <span>

#include "topicsmith/base/sparse.h"

// What the graph of documents' neighbours says of how many groups they fall into.
namespace topicsmith {

/// Those of a broad, a medium and a fine division.
inline constexpr std::array kResolutions{0.4, 1.0, 2.5};

/// Below this modularity, groups are no better than those that random texts fall into.
inline constexpr double kClearModularity = 0.45;

/// How well groups of documents keep neighbours together.
struct Separation {
  double inside = 0;  // the share of the graph's weight that joins two documents of one group
  double chance = 0;  // what it would be between random documents: Σ (a group's share of the weight)²

  /// `groups` is by document.
  static Separation of(const SparseMatrix& graph, std::span<const std::size_t> groups);

  /// Newman's, at Reichardt and Bornholdt's resolution: the higher that is, the more and smaller the best groups.
  [[nodiscard]] double modularity(double resolution = 1) const { return inside - resolution * chance; }
};

struct Communities {
  int count = 0;  // without those under a fifth of the typical size
  Separation separation;
};

/// The groups of highest modularity at each of kResolutions, by the Louvain method (Blondel and others). Broader groups
/// are unions of finer ones. The time is linear in the graph's cells.
std::array<Communities, kResolutions.size()> find_communities(const SparseMatrix& graph, const Context& context);

}  // namespace topicsmith
