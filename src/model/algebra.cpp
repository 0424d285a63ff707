#include "topicsmith/model/algebra.h"

#include <array>
#include <cmath>
#include <numeric>

#include "topicsmith/base/hash.h"
#include "topicsmith/kernels/mixtures.h"
#include "topicsmith/kernels/products.h"

namespace topicsmith {
namespace {

/// Separate sums, so that the additions need not wait for each other.
double sum_in_lanes(std::size_t size, const auto& term) {
  std::array<double, 8> lanes{};
  std::size_t i = 0;
  for (; i + lanes.size() <= size; i += lanes.size()) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] += term(i + lane);
  }
  double sum = 0;
  for (; i < size; ++i) sum += term(i);
  return std::accumulate(lanes.begin(), lanes.end(), sum);
}

}  // namespace

Matrix<float> times(const SparseMatrix& a, std::span<const float> values, MatrixView<const float> b,
                    const Context& context) {
  Matrix<float> out(a.rows(), b.columns);
  for_rows_by_cells(context, a.offsets, 8192,
                    [&](Range rows) { kernels::add_sparse_product(a, values, b, out, rows); });
  return out;
}

Matrix<float> transposed_times(const ColumnIndex& a, std::span<const float> values, std::size_t rows,
                               MatrixView<const float> b, const Context& context) {
  Matrix<float> out(rows, b.columns);
  for_rows_by_cells(context, a.offsets, 8192,
                    [&](Range columns) { kernels::add_transposed_sparse_product(a, values, b, out, columns); });
  return out;
}

Matrix<float> times(MatrixView<const float> a, MatrixView<const float> b, const Context& context) {
  Matrix<float> out(a.rows, b.columns);
  parallel_for(context, {0, a.rows}, 64, [&](Range rows) { kernels::add_dense_product(a, false, b, out, rows); });
  return out;
}

Matrix<float> transposed_times(MatrixView<const float> a, MatrixView<const float> b, const Context& context) {
  Matrix<float> out(a.columns, b.columns);
  parallel_for(context, {0, a.columns}, 16, [&](Range rows) { kernels::add_dense_product(a, true, b, out, rows); });
  return out;
}

Matrix<float> transposed(MatrixView<const float> a) {
  Matrix<float> out(a.columns, a.rows);
  for (std::size_t row = 0; row < a.rows; ++row) {
    for (std::size_t column = 0; column < a.columns; ++column) out[column][row] = a[row][column];
  }
  return out;
}

SparseMatrix transposed(const SparseMatrix& a, std::size_t columns) {
  SparseMatrix out{std::vector<std::size_t>(columns + 1), a.columns, a.values};
  for (const std::uint32_t column : a.columns) ++out.offsets[column + 1];
  std::partial_sum(out.offsets.begin(), out.offsets.end(), out.offsets.begin());
  std::vector<std::size_t> next = out.offsets;
  for (std::uint32_t row = 0; row < a.rows(); ++row) {
    for (std::size_t cell = a.offsets[row]; cell < a.offsets[row + 1]; ++cell) {
      const std::size_t place = next[a.columns[cell]]++;
      out.columns[place] = row;
      out.values[place] = a.values[cell];
    }
  }
  return out;
}

double dot(std::span<const float> a, std::span<const float> b) {
  return sum_in_lanes(a.size(), [&](std::size_t i) { return double{a[i]} * b[i]; });
}

double squared_distance(std::span<const float> a, std::span<const float> b) {
  return sum_in_lanes(a.size(), [&](std::size_t i) { return (double{a[i]} - b[i]) * (double{a[i]} - b[i]); });
}

void scale_to_unit_length(std::span<float> vector) {
  const double factor = ratio(1, std::sqrt(dot(vector, vector)));
  for (float& value : vector) value = static_cast<float>(value * factor);
}

double normalize(std::span<float> values) {
  double total = 0;
  for (float& value : values) total += value = std::max(value, 0.0F);
  const double factor = ratio(1, total);
  for (float& value : values) {
    value = value * factor < kernels::kMinProbability ? 0 : static_cast<float>(value * factor);
  }
  return total;
}

Matrix<float> random_matrix(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Matrix<float> matrix(rows, columns);
  Random random(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    for (float& value : matrix[row]) value = static_cast<float>(2 * random.uniform() - 1);
  }
  return matrix;
}

SparseMatrix large_shares(MatrixView<const float> shares, float least) {
  SparseMatrix large;
  for (std::size_t row = 0; row < shares.rows; ++row) {
    const float cut = least * std::reduce(shares[row].begin(), shares[row].end());
    for (std::uint32_t t = 0; t < shares.columns; ++t) {
      if (shares[row][t] > cut) large.add(t, shares[row][t]);
    }
    large.end_row();
  }
  return large;
}

}  // namespace topicsmith
