#include "topicsmith/model/starts/k_means.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/axes.h"

namespace topicsmith {
namespace {

std::vector<std::size_t> nearest_centres(const Matrix<float>& points, const Matrix<float>& centres,
                                         const Context& context) {
  const Matrix<float> axes = transposed(centres);
  std::vector<std::size_t> nearest(points.rows());
  parallel_for(context, {0, points.rows()}, 64, [&](Range rows) {
    std::ranges::copy(largest_columns(times(points.view().slice(rows.begin, rows.size()), axes, context)),
                      &nearest[rows.begin]);
  });
  return nearest;
}

Matrix<float> cluster_sums(const Matrix<float>& points, std::span<const std::size_t> clusters, std::size_t count) {
  Matrix<float> sums(count, points.columns());
  for (std::size_t row = 0; row < points.rows(); ++row)
    std::ranges::transform(sums[clusters[row]], points[row], sums[clusters[row]].begin(), std::plus());
  return sums;
}

Matrix<float> mean_directions(const Matrix<float>& points, std::span<const std::size_t> clusters, std::size_t count,
                              const Context& context) {
  return unit_rows(cluster_sums(points, clusters, count), context);
}

}  // namespace

std::vector<std::size_t> largest_columns(MatrixView<const float> rows) {
  std::vector<std::size_t> columns(rows.rows);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    const std::span<const float> values = rows[row];
    for (std::size_t i = 0; i < values.size(); i += kernels::first_above(values.subspan(i), values[i]))
      columns[row] = i;
  }
  return columns;
}

std::vector<std::size_t> refine_clusters(const Matrix<float>& points, std::vector<std::size_t> clusters,
                                         std::size_t count, const Context& context) {
  for (int round = 0; round < 10; ++round) {
    const std::vector<std::size_t> before =
        std::exchange(clusters, nearest_centres(points, mean_directions(points, clusters, count, context), context));
    const std::size_t moved = std::transform_reduce(before.begin(), before.end(), clusters.begin(), std::size_t{0},
                                                    std::plus(), std::not_equal_to());
    if (moved <= points.rows() / 1000) break;
  }
  return clusters;
}

std::vector<std::size_t> k_means(const Matrix<float>& points, std::size_t count, std::uint64_t seed,
                                 const Context& context) {
  std::vector<std::size_t> order = shuffled_numbers(points.rows(), seed);
  std::erase_if(order, [&](std::size_t row) { return dot(points[row], points[row]) == 0; });
  Matrix<float> centres(count, points.columns());
  for (std::size_t i = 0; i < std::min(count, order.size()); ++i)
    std::ranges::copy(points[order[i]], centres[i].begin());
  return refine_clusters(points, nearest_centres(points, centres, context), count, context);
}

std::vector<std::vector<std::size_t>> tightest_parts(const Matrix<float>& points, std::span<const std::size_t> rows,
                                                     std::size_t count, std::size_t fewest, std::uint64_t first_seed,
                                                     const Context& context) {
  if (rows.size() < count * fewest) return {};
  Matrix<float> own(rows.size(), points.columns());
  for (std::size_t i = 0; i < rows.size(); ++i) std::ranges::copy(points[rows[i]], own[i].begin());
  std::vector<std::vector<std::size_t>> best;
  double tightest = -1;
  for (std::uint64_t attempt = 0; attempt < kPartTries; ++attempt) {
    const std::vector<std::size_t> clusters = k_means(own, count, first_seed + attempt, context);
    std::vector<std::vector<std::size_t>> parts(count);
    for (std::size_t i = 0; i < rows.size(); ++i) parts[clusters[i]].push_back(rows[i]);
    const Matrix<float> sums = cluster_sums(own, clusters, count);
    double cosines = 0;
    for (std::size_t part = 0; part < count; ++part) cosines += std::sqrt(dot(sums[part], sums[part]));
    const auto is_small = [&](const std::vector<std::size_t>& part) { return part.size() < fewest; };
    if (cosines <= tightest || std::ranges::any_of(parts, is_small)) continue;
    tightest = cosines;
    best = std::move(parts);
  }
  return best;
}

Matrix<float> rough_centres(const Matrix<float>& points, std::size_t count, int rounds, const Context& context) {
  Matrix<float> centres(points.view().slice(0, count));
  for (int round = 0; round < rounds; ++round)
    centres = mean_directions(points, nearest_centres(points, centres, context), count, context);
  std::size_t kept = 0;
  for (std::size_t c = 0; c < count; ++c) {
    if (dot(centres[c], centres[c]) > 0 && kept++ != c) std::ranges::copy(centres[c], centres[kept - 1].begin());
  }
  return Matrix<float>(centres.view().slice(0, kept));
}

}  // namespace topicsmith
