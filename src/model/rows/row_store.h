#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/transfer.h"
#include "topicsmith/model/cluster.h"
#include "topicsmith/model/regularization.h"
#include "topicsmith/model/starts/starter.h"

namespace topicsmith {

/// How a block of documents becomes counters. Each kind of E-step finds θ and the ratios n_dw / p(w|d), from which a
/// store adds n_wt += φ_wt Σ_d ratio_dw θ_td.
struct EStep {
  ThetaRules rules;
  OrderHook rewrite;  // may be empty
  bool thetaless = false;
};

/// Φ and the counters n_wt of a level in training, a row for each token. The engine calls the methods of a pass in the
/// order that they have here. A store reads the topics from its plan, where the engine keeps them up to date.
class RowStore {
 public:
  /// All three must outlive it.
  RowStore(const Collection& collection, const LevelPlan& plan, const Context& context)
      : collection_(collection), dictionary_(collection.dictionary()), plan_(plan), context_(context) {}
  RowStore(const RowStore&) = delete;
  RowStore& operator=(const RowStore&) = delete;
  virtual ~RowStore() = default;

  /// Makes the first Φ.
  virtual void start(Starter& starter, const Seeds& seeds, const Level* parents) = 0;

  /// Clears the counters and the likelihood, for a pass over that share of the documents.
  virtual void begin_pass(const Regularization& regularization, double share) = 0;
  virtual void count(const Block& block, const EStep& step) = 0;
  /// In place of that, for all the documents of a collection that lies on a cluster.
  virtual void count_on_cluster(ClusterStep step) = 0;
  /// Once every document is counted: multiplies the counters by `scale`, and gives n_t = Σ_w n_wt.
  virtual std::vector<double> close_counts(double scale) = 0;
  /// Counts the parent level's pseudo-documents, whose θ is Ψ, at the plan's weight.
  virtual void count_parents(const Block& parents, MatrixView<const float> psi) = 0;
  /// The documents' and the parents' counters together, with the Φ that gave them. Call it once for each M-step.
  virtual PhiState gather_counters() = 0;
  /// φ_wt = norm_w(n_wt + r_wt) in each modality. A dead topic gets zeros, and so does one that the terms leave with no
  /// word; those are returned.
  virtual std::vector<std::size_t> maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) = 0;
  /// Replaces the columns of Φ that `chosen` accepts.
  virtual void put(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t topic)> chosen) = 0;

  /// Borrowed, until Φ next changes.
  [[nodiscard]] virtual Phi phi() const = 0;
  [[nodiscard]] virtual const Likelihood& likelihood() const = 0;
  /// What a checkpoint needs of the store.
  virtual void transfer_state(const Transfer& transfer) = 0;
  /// Hands over Φ, after which the store is of no use.
  virtual Phi release() = 0;

 protected:
  const Collection& collection_;
  const Dictionary& dictionary_;
  const LevelPlan& plan_;
  const Context& context_;
};

}  // namespace topicsmith
