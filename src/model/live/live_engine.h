#pragma once

#include <optional>

#include "topicsmith/model/engine.h"
#include "topicsmith/model/hierarchy.h"
#include "topicsmith/model/live/sparse_m_step.h"
#include "topicsmith/model/regularization.h"

namespace topicsmith {

/// EM for hundreds of topics. A document follows only its live topics, and Φ and the counters are sparse, so neither
/// time nor memory grows as tokens × topics. It takes the regularisers of the default recipe alone.
/// All that it is given must outlive it.
class LiveEngine : public Engine {
 public:
  LiveEngine(const Collection& collection, const TrainingFacts& facts, LevelPlan plan, const Level* parents,
             const Context& context);

  /// From some documents and their shares of the subject topics, at any scale.
  void start(const Block& documents, const SparseMatrix& shares);
  PassOutcome run_pass(int pass, FunctionRef<void(double)> report) override;
  Level finish(int last_pass) override;
  void transfer_state(const Transfer& transfer) override;

 private:
  void weigh_topics();
  void count_parents(const Regularization& regularization, MatrixView<const float> negligible);

  const Collection& collection_;
  TrainingFacts facts_;
  LevelPlan plan_;
  const Context& context_;
  SparseCounters counters_;
  PhiArrays phi_;
  std::optional<ParentLink> link_;
};

}  // namespace topicsmith
