#pragma once

#include "topicsmith/model/rows/row_store.h"
#include "topicsmith/model/rows/sparse_m_step.h"

namespace topicsmith {

/// For hundreds of topics: a token keeps only its largest counters, Φ is a sparse excess above a floor, and a document
/// follows only a shortlist of topics. So neither time nor memory grows as tokens × topics.
class SparseRows final : public RowStore {
 public:
  SparseRows(const Collection& collection, const LevelPlan& plan, const Context& context);

  void start(Starter& starter, const Seeds& seeds) override;
  void begin_pass(const Regularization& regularization) override;
  void count(const Block& block, const EStep& step) override;
  std::vector<double> close_counts() override { return counters_.sums({0, dictionary_.size()}, context_); }
  void count_parents(const Block& parents, MatrixView<const float> psi) override;
  PhiState gather_counters() override { return {.sparse_phi = phi_.view(), .sparse_n_wt = &counters_}; }
  std::vector<std::size_t> maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) override;
  void put(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t)> chosen) override;
  [[nodiscard]] Phi phi() const override { return {phi_.view(), nullptr}; }
  [[nodiscard]] const Likelihood& likelihood() const override { return likelihood_; }
  void transfer_state(const Transfer& transfer) override;
  Phi release() override { return share(std::move(phi_)); }

 private:
  void start_from(const Block& documents, const SparseMatrix& shares);
  void add_terms(const PhiState& state, std::span<const ScaledPhiTerm> terms);
  [[nodiscard]] Matrix<float> negligible_in(double share_of_corpus) const;
  [[nodiscard]] Matrix<float> too_small_to_keep() const;

  SparseCounters counters_;
  PhiArrays phi_;
  Likelihood likelihood_;
  Matrix<float> smoothing_;  // of this pass: r_wt = α_t + f_w β_t, laid out as Φ's floors
};

}  // namespace topicsmith
