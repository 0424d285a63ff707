#pragma once

#include <optional>

#include "topicsmith/model/rows/row_store.h"

namespace topicsmith {

/// Every topic of every token, with the counters in double precision. It serves every model and regulariser.
class DenseRows final : public RowStore {
 public:
  DenseRows(const Collection& collection, const LevelPlan& plan, const Context& context);

  void start(Starter& starter, const Seeds& seeds, const Level* parents) override;
  void begin_pass(const Regularization& /*regularization*/, double /*share*/) override { counters_.clear(context_); }
  void count(const Block& block, const EStep& step) override;
  void count_on_cluster(ClusterStep step) override { collection_.loose().count(step).write_to(counters_); }
  std::vector<double> close_counts(double scale) override;
  void count_parents(const Block& parents, MatrixView<const float> psi) override;
  PhiState gather_counters() override;
  std::vector<std::size_t> maximize(const PhiState& state, std::span<const ScaledPhiTerm> terms) override;
  void put(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t)> chosen) override {
    write_columns(columns, chosen, dictionary_, phi_);
  }
  [[nodiscard]] Phi phi() const override { return phi_; }
  [[nodiscard]] const Likelihood& likelihood() const override { return counters_; }
  void transfer_state(const Transfer& transfer) override;
  Phi release() override { return share(std::move(phi_)); }

  [[nodiscard]] Counters& counters() { return counters_; }
  /// Online EM: the counters become kept · their running average + added · themselves, and so does that average.
  void average_counters(double kept, double added);

 private:
  /// False if the topic has lost its words to the regularisers.
  bool fill_empty_modalities(std::size_t topic, std::span<const std::vector<double>> totals);

  Counters counters_;
  Matrix<float> phi_;
  Matrix<float> next_phi_;
  std::optional<Counters> parent_counters_;  // apart, since online EM counts them once for all the batches of a pass
  Matrix<double> average_;
  bool has_average_ = false;
};

}  // namespace topicsmith
