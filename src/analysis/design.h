#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/matrix.h"

namespace topicsmith {

/// X of a regression: a row for each document. Most of its cells are 0, and column 0 is all ones.
class Design {
 public:
  struct Entry {
    std::size_t column;
    double value;
  };

  /// A column that the earlier ones add up to.
  struct Dependence {
    std::size_t column;
    std::vector<std::size_t> on;
  };

  /// The cells of one column that are not 0.
  struct Cells {
    std::vector<std::size_t> rows;
    std::vector<double> values;  // none if all are 1
  };

  /// The given columns are 1, 2 and so on. Their values should be within ±1.
  Design(std::size_t rows, std::span<const Cells> columns);

  [[nodiscard]] std::size_t columns() const { return inverse_.rows(); }
  [[nodiscard]] std::span<const Entry> row(std::size_t i) const {
    return std::span(entries_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
  }
  /// (XᵀX)⁻¹ of the other columns, with zeros for the dependent ones, which so take no part.
  [[nodiscard]] const Matrix<double>& inverse() const { return inverse_; }
  [[nodiscard]] std::span<const Dependence> dependences() const { return dependences_; }

 private:
  void invert();

  std::vector<std::size_t> starts_;
  std::vector<Entry> entries_;
  Matrix<double> inverse_;
  std::vector<Dependence> dependences_;
};

/// A column of numbers, centred and divided by their range. So its coefficient is the change from the least to the
/// greatest.
struct ScaledNumbers {
  /// One for each row.
  explicit ScaledNumbers(std::vector<double> numbers);

  Design::Cells cells;
  double range = 0;
  double greatest = 0;  // as it is in the cells
};

}  // namespace topicsmith
