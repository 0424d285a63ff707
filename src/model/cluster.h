#pragma once

#include <functional>
#include <span>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// Documents that stay on other machines. The E-step has no state, so each machine counts its own, and the engine needs
/// only the sum.
struct Cluster {
  /// Their weighted counts, numbered through all the machines.
  std::function<SparseMatrix(std::span<const std::size_t> documents)> read;
  /// The sum of count_for_cluster over all of them.
  std::function<void(const Level&, bool thetaless, std::span<double> sum)> count;
};

/// Throws a UsageError for settings that a cluster cannot train with.
void check_for_cluster(const TrainSettings& settings);

/// The cluster must outlive them.
LooseDocuments documents_on(const Cluster& cluster, std::size_t size);

/// One machine's E-step, as one array that can be added to others.
std::vector<double> count_for_cluster(const Block& block, const Model& blank, const Level& level, bool thetaless,
                                      const Context& context);

}  // namespace topicsmith
