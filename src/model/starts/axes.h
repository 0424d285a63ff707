#pragma once

#include "topicsmith/base/matrix.h"
#include "topicsmith/model/sample.h"

// Axes for documents, which are rows.
namespace topicsmith {

/// U Σ of the sample's matrix with these values, X ≈ U Σ Vᵀ, for up to `rank` axes with the strongest first.
Matrix<float> singular_axes(const Sample& sample, std::span<const float> values, std::size_t rank, std::uint64_t seed,
                            const Context& context);

/// Dimensions × up to `count` orthonormal axes that hold most of the points' spread, in no order.
Matrix<float> leading_subspace(const Matrix<float>& points, std::size_t count, const Context& context);

/// The points on their `count` strongest axes, which are given equal spread. Fewer if they span fewer.
Matrix<float> principal_axes(const Matrix<float>& points, std::size_t count, const Context& context);

/// Turns the axes until each point lies near one of them (Kaiser's varimax), on its positive side.
Matrix<float> varimax(Matrix<float> points, const Context& context);

/// The first `count` columns, or as many as there are.
Matrix<float> first_axes(const Matrix<float>& points, std::size_t count);

Matrix<float> unit_rows(Matrix<float> points, const Context& context);

}  // namespace topicsmith
