#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "topicsmith/corpus/dictionary.h"
#include "topicsmith/model/phi.h"

namespace topicsmith {

/// One topic's φ_wt = e_wt + a + f_w b, apart from any Φ. Only the excess above 0 is held, so the columns of a sparse Φ
/// take about the room that it does. A column of a dense Φ is all excess. It never changes, and copies share it.
class PhiColumn {
 public:
  PhiColumn() = default;
  /// `excess` is by dictionary row, and `floors` has a and then b for each modality, or nothing.
  explicit PhiColumn(std::span<const float> excess, std::vector<float> floors = {});
  /// The same from the rows that have an excess, ascending.
  static PhiColumn listing(std::vector<WeightedToken> excess, std::vector<float> floors);

  [[nodiscard]] std::span<const WeightedToken> excess() const;
  [[nodiscard]] const std::vector<float>& floors() const { return floors_; }
  [[nodiscard]] bool is_sparse() const { return !floors_.empty(); }
  /// All zeros, as in a dead topic or one that has yet to be started.
  [[nodiscard]] bool empty() const { return excess().empty() && !has_floor(); }

  /// φ_wt of some rows, by default all.
  [[nodiscard]] std::vector<float> values(const Dictionary& dictionary, std::optional<Range> rows = {}) const;
  /// Σ_w φ_wt over each modality.
  [[nodiscard]] std::vector<double> totals(const Dictionary& dictionary) const;
  /// With each modality multiplied by its factor.
  [[nodiscard]] PhiColumn scaled(const Dictionary& dictionary, std::span<const double> factors) const;
  /// With each modality summing to 1, unless it is all zeros.
  [[nodiscard]] PhiColumn normalized(const Dictionary& dictionary) const;

  bool operator==(const PhiColumn& other) const;

 private:
  [[nodiscard]] bool has_floor() const;

  std::shared_ptr<const std::vector<WeightedToken>> excess_;
  std::vector<float> floors_;
};

using PhiColumns = std::vector<PhiColumn>;

/// Of some topics, by default all. Throws if those of a dense Φ would not fit in memory.
PhiColumns columns_of(const Phi& phi, std::optional<Range> topics = {});
inline PhiColumn column_of(const Phi& phi, std::size_t topic) { return columns_of(phi, Range{topic, topic + 1})[0]; }

/// Writes each column that `chosen` accepts to its place in `phi`, which may have only the first rows.
void write_columns(std::span<const PhiColumn> columns, FunctionRef<bool(std::size_t topic)> chosen,
                   const Dictionary& dictionary, MatrixView<float> phi);

/// The columns side by side. It is sparse if most of those that are not empty are.
Phi phi_of(std::span<const PhiColumn> columns, const Dictionary& dictionary);

}  // namespace topicsmith
