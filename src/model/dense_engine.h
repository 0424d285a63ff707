#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/engine.h"
#include "topicsmith/model/hierarchy.h"
#include "topicsmith/model/regularization.h"

namespace topicsmith {

/// EM over every topic of every document: offline or online, plain or thetaless, alone or tied to a parent level.
/// All that it is given must outlive it.
class DenseEngine : public Engine {
 public:
  DenseEngine(const Collection& collection, const TrainingFacts& facts, LevelPlan plan, const Seeds& seeds,
              const Level* parents, const Context& context);

  /// The start is given as counters: rows × topics, at any scale.
  void start(FunctionRef<void(MatrixView<double>)> fill);
  PassOutcome run_pass(int pass, FunctionRef<void(double)> report) override;
  Level finish(int last_pass) override;
  void transfer_state(const Transfer& transfer) override;

 private:
  void offline_pass(const Regularization& regularization, int pass, bool thetaless, FunctionRef<void(double)> report);
  void online_pass(const Regularization& regularization, int pass, FunctionRef<void(double)> report);
  void count(const Block& block, const ThetaRules& rules, const OrderHook& rewrite, bool thetaless);
  void link_to_parents(const Regularization& regularization);
  /// The M-step from counters_, which it may change.
  void update_phi(const Regularization& regularization);
  [[nodiscard]] bool is_frozen(std::size_t t) const { return plan_.inherited && plan_.inherited->frozen[t]; }
  void restore_frozen();
  void settle_topic(std::size_t t, double least_mass, std::span<const std::vector<double>> totals);
  void aim_at_theta_sparsity(int pass);
  [[nodiscard]] ThetaRules rules_of(const Regularization& regularization) const;

  const Collection& collection_;
  const Dictionary& dictionary_;
  TrainingFacts facts_;
  LevelPlan plan_;
  const Seeds& seeds_;
  const Context& context_;
  Counters counters_;
  Matrix<float> phi_;
  Matrix<float> next_phi_;
  std::optional<ParentLink> link_;
  std::optional<Counters> parent_counters_;
  Matrix<double> running_;  // online: the average of the batches' counters
  int updates_ = 0;
  double step_ = 1;             // the share of the counters that the last pass replaced
  std::optional<Block> probe_;  // some documents on which to measure Θ's sparsity
};

}  // namespace topicsmith
