#pragma once

#include "topicsmith/model/rows/row_store.h"
#include "topicsmith/model/rows/sparse_m_step.h"

namespace topicsmith {

/// Modalities × topics: the counts that a block need not keep. `parts` has two rows for each modality: one of which the
/// block earns its share, and one that is the same for any block.
Matrix<float> negligible_in(double share_of_corpus, MatrixView<const float> parts);

/// Adds the block's counters under a sparse Φ. `negligible` is as SparseCounters takes it.
void sparse_e_step(const Block& block, const Phi& phi, const ThetaRules& rules, MatrixView<const float> negligible,
                   Likelihood& likelihood, SparseCounters& counters, const Context& context);

/// For hundreds of topics: a token keeps only its largest counters, Φ is a sparse excess above a floor, and a document
/// follows only a shortlist of topics. So neither time nor memory grows as tokens × topics.
class SparseRows final : public RowStore {
 public:
  SparseRows(const Collection& collection, const LevelPlan& plan, const Context& context);

  void start(Starter& starter, const Seeds& seeds, const Level* parents) override;
  void begin_pass(const Regularization& regularization, double share) override;
  void count(const Block& block, const EStep& step) override;
  void count_on_cluster(ClusterStep step) override;
  std::vector<double> close_counts(double scale) override;
  void count_parents(const Block& parents, MatrixView<const float> psi) override;
  PhiState gather_counters() override { return {.sparse_phi = phi_.view(), .sparse_n_wt = &counters_}; }
  std::vector<std::size_t> maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) override;
  void put(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t)> chosen) override;
  [[nodiscard]] Phi phi() const override { return {phi_.view(), nullptr}; }
  [[nodiscard]] const Likelihood& likelihood() const override { return likelihood_; }
  void transfer_state(const Transfer& transfer) override;
  Phi release() override { return share(std::move(phi_)); }

 private:
  void start_from(const GroupedTexts& grouped);
  void clear_counters(double share);
  void add_terms(const PhiState& state, std::span<const ScaledPhiTerm> terms);
  [[nodiscard]] Matrix<float> negligible() const;
  [[nodiscard]] Matrix<float> too_small_to_keep() const;
  [[nodiscard]] Matrix<float> discounts() const;

  SparseCounters counters_;
  double share_ = -1;  // of the documents, that they have room for
  PhiArrays phi_;
  Likelihood likelihood_;
  bool has_read_samples_ = false;
  /// Modalities × topics: a token's mean count in a document that has it, which is the unit of a large corpus's short
  /// cuts. 0 in a small corpus, and for a topic with no floor.
  Matrix<float> usual_counts_;
  Matrix<float> smoothing_;  // of this pass: r_wt = α_t + f_w β_t, laid out as Φ's floors
};

}  // namespace topicsmith
