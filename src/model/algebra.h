#pragma once

#include <span>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith {

/// A b, where A has the shape of `a` and these values.
Matrix<float> times(const SparseMatrix& a, std::span<const float> values, MatrixView<const float> b,
                    const Context& context);

/// Aᵀ b, with `rows` rows.
Matrix<float> transposed_times(const ColumnIndex& a, std::span<const float> values, std::size_t rows,
                               MatrixView<const float> b, const Context& context);

Matrix<float> times(MatrixView<const float> a, MatrixView<const float> b, const Context& context);
Matrix<float> transposed_times(MatrixView<const float> a, MatrixView<const float> b, const Context& context);

Matrix<float> transposed(MatrixView<const float> a);
SparseMatrix transposed(const SparseMatrix& a, std::size_t columns);

double dot(std::span<const float> a, std::span<const float> b);
double squared_distance(std::span<const float> a, std::span<const float> b);

/// Leaves zeros as they are.
void scale_to_unit_length(std::span<float> vector);

/// norm(x): clips at 0 and divides by the sum, which it returns. All zeros if that sum is 0.
double normalize(std::span<float> values);

/// Entries uniform in (−1, 1).
Matrix<float> random_matrix(std::size_t rows, std::size_t columns, std::uint64_t seed);

/// The entries that are above `least` of their row's sum.
SparseMatrix large_shares(MatrixView<const float> shares, float least);

}  // namespace topicsmith
