#pragma once

#include <vector>

#include "topicsmith/base/context.h"
#include "topicsmith/base/matrix.h"

// Spherical k-means, of points at unit length. Clusters are numbers from 0, by point.
namespace topicsmith {

/// The column in which each row is largest.
std::vector<std::size_t> largest_columns(MatrixView<const float> rows);

/// Moves the points between `count` clusters until few move, or for ten rounds.
std::vector<std::size_t> refine_clusters(const Matrix<float>& points, std::vector<std::size_t> clusters,
                                         std::size_t count, const Context& context);

/// The same from random points.
std::vector<std::size_t> k_means(const Matrix<float>& points, std::size_t count, std::uint64_t seed,
                                 const Context& context);

inline constexpr std::uint64_t kPartTries = 4;

/// Cuts some rows of the points into `count` parts. Of kPartTries tries, with the seeds from `first_seed` on, it is the
/// one whose points have the largest sum of cosines with their centres. Nothing if each leaves a part under `fewest`
/// rows.
std::vector<std::vector<std::size_t>> tightest_parts(const Matrix<float>& points, std::span<const std::size_t> rows,
                                                     std::size_t count, std::size_t fewest, std::uint64_t first_seed,
                                                     const Context& context);

/// Up to `count` centres, after a few rounds from the first points. One that no point is nearest to is left out.
Matrix<float> rough_centres(const Matrix<float>& points, std::size_t count, int rounds, const Context& context);

}  // namespace topicsmith
