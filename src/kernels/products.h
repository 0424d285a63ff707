#pragma once

#include <span>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith::kernels {

// Each adds to some rows of `out`, in an order that depends on nothing else.

/// out += A b, where A has the shape of `a` and these values.
void add_sparse_product(const SparseMatrix& a, std::span<const float> values, MatrixView<const float> b,
                        MatrixView<float> out, Range rows);

/// out += one row of A, times b. `out` is a row of a matrix.
void add_row_product(const SparseMatrix& a, std::size_t row, MatrixView<const float> b, std::span<float> out);

/// out += Aᵀ b, for these entries of a.columns.
void add_transposed_sparse_product(const ColumnIndex& a, std::span<const float> values, MatrixView<const float> b,
                                   MatrixView<float> out, Range columns);

/// out += a b, or aᵀ b.
void add_dense_product(MatrixView<const float> a, bool transposed, MatrixView<const float> b, MatrixView<float> out,
                       Range rows);

/// Of two rows of matrices.
float row_dot(std::span<const float> a, std::span<const float> b);

/// Σ_i dense[columns_i] · values_i.
float gathered_dot(std::span<const float> dense, std::span<const std::uint32_t> columns, std::span<const float> values);

/// Of a row of a matrix. One that is next to nothing becomes zeros.
void scale_row_to_unit_length(std::span<float> row);

/// The place of the first value above the limit, or the size.
std::size_t first_above(std::span<const float> values, float limit);

}  // namespace topicsmith::kernels
