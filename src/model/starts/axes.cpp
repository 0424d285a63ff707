#include "topicsmith/model/starts/axes.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/statistics.h"
#include "topicsmith/kernels/products.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/eigensystem.h"

namespace topicsmith {
namespace {

/// V Λ^(−1/2) of aᵀa: multiplying by it makes a's columns orthonormal.
Matrix<float> whitening(const Eigensystem& system) {
  Matrix<float> scaled(system.vectors.view());
  for (std::size_t row = 0; row < scaled.rows(); ++row) {
    for (std::size_t i = 0; i < scaled.columns(); ++i) {
      scaled[row][i] /= static_cast<float>(std::sqrt(system.values[i]));
    }
  }
  return scaled;
}

Eigensystem gram_eigensystem(const Matrix<float>& a, const Context& context) {
  return positive_eigensystem(transposed_times(a, a, context));
}

Matrix<float> orthonormal(const Matrix<float>& a, const Context& context) {
  return times(a, whitening(gram_eigensystem(a, context)), context);
}

/// Points each axis the way of its longer tail.
Matrix<float> skewed_up(Matrix<float> points) {
  std::vector<double> skews(points.columns());
  for (std::size_t row = 0; row < points.rows(); ++row)
    std::ranges::transform(skews, points[row], skews.begin(), [](double sum, float x) { return sum + x * x * x; });
  for (std::size_t row = 0; row < points.rows(); ++row)
    std::ranges::transform(points[row], skews, points[row].begin(),
                           [](float x, double skew) { return skew < 0 ? -x : x; });
  return points;
}

}  // namespace

// A randomised SVD (Halko, Martinsson and Tropp), so memory is linear in the vocabulary.
Matrix<float> singular_axes(const Sample& sample, std::span<const float> values, std::size_t rank, std::uint64_t seed,
                            const Context& context) {
  constexpr std::size_t kOversampling = 8;
  constexpr int kIterations = 6;
  const auto to_words = [&](const Matrix<float>& basis) {
    return transposed_times(sample.by_word, values, sample.words, basis, context);
  };
  Matrix<float> basis = random_matrix(sample.documents.size(), padded(rank + kOversampling), seed);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    context.report("Starting", ratio(iteration, kIterations));
    basis = orthonormal(times(sample.counts, values, orthonormal(to_words(basis), context), context), context);
  }
  Eigensystem system = gram_eigensystem(to_words(basis), context);
  for (std::size_t row = 0; row < system.vectors.rows(); ++row) {
    for (std::size_t i = 0; i < system.values.size(); ++i)
      system.vectors[row][i] *= static_cast<float>(std::sqrt(system.values[i]));
  }
  return times(basis, first_axes(system.vectors, rank), context);
}

Matrix<float> leading_subspace(const Matrix<float>& points, std::size_t count, const Context& context) {
  Matrix<float> axes = random_matrix(points.columns(), std::min(count, points.columns()), 1);
  for (int iteration = 0; iteration < 2; ++iteration) {
    // On both sides, as one strong axis would otherwise push the weak ones below the precision of a float.
    const Matrix<float> basis = orthonormal(times(points, axes, context), context);
    axes = orthonormal(transposed_times(points, basis, context), context);
  }
  return axes;
}

Matrix<float> principal_axes(const Matrix<float>& points, std::size_t count, const Context& context) {
  return times(points, first_axes(whitening(gram_eigensystem(points, context)), count), context);
}

Matrix<float> varimax(Matrix<float> points, const Context& context) {
  const std::size_t axes = points.columns();
  Matrix<float> slopes(points.rows(), axes);
  double previous = 0;
  for (int iteration = 0; iteration < 60; ++iteration) {
    const std::vector<double> squares =
        parallel_sum(context, {0, points.rows()}, 1024, axes, [&](Range rows, std::span<double> sums) {
          for (std::size_t row = rows.begin; row < rows.end; ++row) {
            std::ranges::transform(sums, points[row], sums.begin(), [](double sum, float x) { return sum + x * x; });
          }
        });
    // The criterion's slope is x (x² − mean x²). A little more of x keeps the step of full rank where that is flat.
    std::vector<float> means;
    for (const double square : squares) means.push_back(static_cast<float>(0.8 * ratio(square, points.rows())));
    parallel_for(context, {0, points.rows()}, 1024, [&](Range rows) {
      for (std::size_t row = rows.begin; row < rows.end; ++row) {
        std::ranges::transform(points[row], means, slopes[row].begin(),
                               [](float x, float mean) { return x * (x * x - mean); });
      }
    });
    // The best turn is the orthogonal factor of the gradient G, which is G (GᵀG)^(−1/2).
    Matrix<float> gradient = transposed_times(points, slopes, context);
    Eigensystem system = gram_eigensystem(gradient, context);
    // A G that is nearly singular has no such factor. Adding to its diagonal only shortens the step.
    for (int attempt = 0; attempt < 3 && !system.values.empty() && system.values.size() < axes; ++attempt) {
      for (std::size_t t = 0; t < axes; ++t) gradient[t][t] += static_cast<float>(0.02 * std::sqrt(system.values[0]));
      system = gram_eigensystem(gradient, context);
    }
    if (system.values.size() < axes) break;
    points =
        times(points, times(times(gradient, whitening(system), context), transposed(system.vectors), context), context);

    double criterion = 0;
    for (const double value : system.values) criterion += std::sqrt(value);
    if (std::abs(criterion - std::exchange(previous, criterion)) < 1e-6 * static_cast<double>(axes) * criterion) break;
  }
  return skewed_up(std::move(points));
}

Matrix<float> first_axes(const Matrix<float>& points, std::size_t count) {
  Matrix<float> first(points.rows(), std::min(count, points.columns()));
  for (std::size_t row = 0; row < first.rows(); ++row)
    std::ranges::copy(points[row].first(first.columns()), first[row].begin());
  return first;
}

Matrix<float> unit_rows(Matrix<float> points, const Context& context) {
  parallel_for(context, {0, points.rows()}, 1024, [&](Range rows) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) kernels::scale_row_to_unit_length(points[row]);
  });
  return points;
}

}  // namespace topicsmith
