#pragma once

#include <functional>
#include <span>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// What a worker needs for one E-step.
struct ClusterStep {
  Level level;  // whose Φ is sparse if the counters are to be
  bool thetaless = false;
  float tolerance = 0;      // of the inner passes
  SharedMatrix negligible;  // on a sparse Φ: the counts too small to send, in the parts that negligible_in takes
};

/// What some documents contribute to the next Φ, in a form that can be sent and added.
struct ClusterCounts {
  std::vector<double> values;  // the likelihood, and on a Φ in full the counters
  SparseMatrix n_wt;           // on a sparse Φ: tokens × topics, in any order within a row

  void add(const ClusterCounts& other);
  /// They replace what these hold.
  void write_to(Likelihood& likelihood) const;
  void write_to(Counters& counters) const;
};

/// Documents that stay on other machines. The E-step has no state, so each machine counts its own, and the engine needs
/// only the sum.
struct Cluster {
  /// Their weighted counts, numbered through all the machines.
  std::function<SparseMatrix(std::span<const std::size_t> documents)> read;
  /// The sum of count_for_cluster over all of them.
  std::function<ClusterCounts(const ClusterStep&)> count;
};

/// Throws a UsageError for settings that a cluster cannot train with.
void check_for_cluster(const TrainSettings& settings);

/// The cluster must outlive them.
LooseDocuments documents_on(const Cluster& cluster, std::size_t size);

/// One machine's E-step.
ClusterCounts count_for_cluster(const Collection& documents, const Model& blank, const ClusterStep& step,
                                const Context& context);

}  // namespace topicsmith
