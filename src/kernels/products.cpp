#include "topicsmith/kernels/products.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/products.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

#include "topicsmith/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {
namespace {

struct ListedRows {
  const std::uint32_t* numbers;
  const float* weights;
  MatrixView<const float> rows;

  HWY_INLINE WeightedRow operator()(std::size_t i) const { return {rows[numbers[i]].data(), weights[i]}; }
  HWY_INLINE void prefetch(std::size_t /*i*/, std::size_t /*first*/, std::size_t /*vectors*/) const {}
};

struct ConsecutiveRows {
  const float* weights;
  std::size_t weight_step;
  MatrixView<const float> rows;

  HWY_INLINE WeightedRow operator()(std::size_t i) const { return {rows[i].data(), weights[i * weight_step]}; }
  HWY_INLINE void prefetch(std::size_t /*i*/, std::size_t /*first*/, std::size_t /*vectors*/) const {}
};

}  // namespace

void row_product(const SparseMatrix& a, const float* values, std::size_t row, MatrixView<const float> b, float* out) {
  const Range cells = a.cells(row);
  add_rows(ListedRows{a.columns.data() + cells.begin, values + cells.begin, b}, cells.size(), vectors_for(b.columns),
           out);
}

void sparse_product(const SparseMatrix& a, const float* values, MatrixView<const float> b, MatrixView<float> out,
                    Range rows) {
  for (std::size_t row = rows.begin; row < rows.end; ++row) row_product(a, values, row, b, out[row].data());
}

void transposed_sparse_product(const ColumnIndex& a, std::span<const float> values, MatrixView<const float> b,
                               MatrixView<float> out, Range columns) {
  for (std::size_t i = columns.begin; i < columns.end; ++i) {
    add_rows(ColumnRows(a, a.offsets[i], values, b), a.offsets[i + 1] - a.offsets[i], vectors_for(b.columns),
             out[a.columns[i]].data());
  }
}

void dense_product(MatrixView<const float> a, bool transposed, MatrixView<const float> b, MatrixView<float> out,
                   Range rows) {
  // A band of b stays in the first-level cache while every row of the result uses it.
  const std::size_t band = std::max<std::size_t>(16, 4096 / b.stride());
  for (std::size_t first = 0; first < b.rows; first += band) {
    const MatrixView<const float> slice = b.slice(first, std::min(band, b.rows - first));
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      const ConsecutiveRows terms =
          transposed ? ConsecutiveRows{&a[first][row], a.stride(), slice} : ConsecutiveRows{&a[row][first], 1, slice};
      add_rows(terms, slice.rows, vectors_for(b.columns), out[row].data());
    }
  }
}

float multiply_rows(std::span<const float> a, std::span<const float> b) {
  Vector sum = hn::Zero(kFloats);
  for (std::size_t i = 0; i < a.size(); i += kLanes)
    sum = hn::MulAdd(hn::Load(kFloats, &a[i]), hn::Load(kFloats, &b[i]), sum);
  return sum_of_lanes(sum);
}

std::size_t find_above(std::span<const float> values, float limit) {
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) {
    const auto above = hn::Gt(hn::LoadU(kFloats, &values[i]), hn::Set(kFloats, limit));
    if (const auto lane = hn::FindFirstTrue(kFloats, above); lane >= 0) return i + static_cast<std::size_t>(lane);
  }
  while (i < values.size() && !(values[i] > limit)) ++i;
  return i;
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(find_above);
HWY_EXPORT(multiply_rows);
HWY_EXPORT(row_product);
HWY_EXPORT(sparse_product);
HWY_EXPORT(transposed_sparse_product);
HWY_EXPORT(dense_product);

void add_sparse_product(const SparseMatrix& a, std::span<const float> values, MatrixView<const float> b,
                        MatrixView<float> out, Range rows) {
  HWY_DYNAMIC_DISPATCH(sparse_product)(a, values.data(), b, out, rows);
}

void add_row_product(const SparseMatrix& a, std::size_t row, MatrixView<const float> b, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(row_product)(a, a.values.data(), row, b, out.data());
}

void add_transposed_sparse_product(const ColumnIndex& a, std::span<const float> values, MatrixView<const float> b,
                                   MatrixView<float> out, Range columns) {
  HWY_DYNAMIC_DISPATCH(transposed_sparse_product)(a, values, b, out, columns);
}

void add_dense_product(MatrixView<const float> a, bool transposed, MatrixView<const float> b, MatrixView<float> out,
                       Range rows) {
  HWY_DYNAMIC_DISPATCH(dense_product)(a, transposed, b, out, rows);
}

float row_dot(std::span<const float> a, std::span<const float> b) { return HWY_DYNAMIC_DISPATCH(multiply_rows)(a, b); }

// Plain loads are quicker than a gather on most processors. Four sums hide the additions' latency.
float gathered_dot(std::span<const float> dense, std::span<const std::uint32_t> columns,
                   std::span<const float> values) {
  std::array<float, 4> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= columns.size(); i += sums.size()) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += dense[columns[i + k]] * values[i + k];
  }
  for (; i < columns.size(); ++i) sums[0] += dense[columns[i]] * values[i];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

void scale_row_to_unit_length(std::span<float> row) {
  const float square = row_dot(row, row);
  const float scale = square > 1e-30F ? 1 / std::sqrt(square) : 0;
  for (float& value : row) value *= scale;
}

std::size_t first_above(std::span<const float> values, float limit) {
  return HWY_DYNAMIC_DISPATCH(find_above)(values, limit);
}

}  // namespace topicsmith::kernels
#endif
