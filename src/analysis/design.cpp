#include "topicsmith/analysis/design.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/base/context.h"
#include "topicsmith/base/statistics.h"

namespace topicsmith {
namespace {

/// One step of Gauss and Jordan's inversion in place.
void eliminate_column(Matrix<double>& matrix, std::size_t k) {
  const std::span<double> own = matrix[k];
  const double pivot = std::exchange(own[k], 1);
  for (double& value : own) value /= pivot;
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    if (i == k) continue;
    const std::span<double> row = matrix[i];
    const double factor = std::exchange(row[k], 0);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] -= factor * own[j];
  }
}

}  // namespace

Design::Design(std::size_t rows, std::span<const Cells> columns)
    : starts_(rows + 1, 1), inverse_(columns.size() + 1, columns.size() + 1) {
  for (const Cells& cells : columns) {
    for (const std::size_t i : cells.rows) ++starts_[i];
  }
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), std::size_t{0});
  entries_.assign(starts_.back(), {0, 1});
  std::vector<std::size_t> last = starts_;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const Cells& cells = columns[j];
    for (std::size_t i = 0; i < cells.rows.size(); ++i)
      entries_[++last[cells.rows[i]]] = {j + 1, cells.values.empty() ? 1 : cells.values[i]};
  }
  for (std::size_t i = 0; i < rows; ++i) {
    for (const Entry& a : row(i)) {
      for (const Entry& b : row(i)) inverse_[a.column][b.column] += a.value * b.value;
    }
  }
  invert();
}

// Before its step, a column has its coefficients on the earlier ones, and on the diagonal what they leave unexplained.
void Design::invert() {
  std::vector<double> squares(columns());
  for (std::size_t k = 0; k < columns(); ++k) squares[k] = inverse_[k][k];
  for (std::size_t k = 0; k < columns(); ++k) {
    if (inverse_[k][k] > 1e-8 * squares[k]) {
      eliminate_column(inverse_, k);
      continue;
    }
    dependences_.push_back({k});
    for (std::size_t i = 1; i < k; ++i) {
      if (std::abs(inverse_[i][k]) > 1e-4) dependences_.back().on.push_back(i);
    }
    for (std::size_t i = 0; i < columns(); ++i) inverse_[i][k] = inverse_[k][i] = 0;
  }
}

ScaledNumbers::ScaledNumbers(std::vector<double> numbers) {
  const auto [least, most] = std::ranges::minmax(numbers);
  const double middle = mean_of(numbers);
  range = most - least;
  greatest = ratio(most - middle, range);
  for (double& number : numbers) number = ratio(number - middle, range);
  cells.rows.resize(numbers.size());
  std::iota(cells.rows.begin(), cells.rows.end(), 0);
  cells.values = std::move(numbers);
}

}  // namespace topicsmith
