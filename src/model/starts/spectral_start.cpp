#include "topicsmith/model/starts/spectral_start.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/model/algebra.h"
#include "topicsmith/model/eigensystem.h"

namespace topicsmith {
namespace {

constexpr std::size_t kMaxRank = 200;  // the rotation's cost grows with the square of it
constexpr std::size_t kOversampling = 12;

/// x_dw = n_dw (1 + ln((1 + D) / (1 + df_w))).
/// Rows longer than 1.5 times the median are cut to that length. Unit rows would let many short, formulaic documents
/// claim several topics; uncut rows would let a few long ones.
std::vector<float> tf_idf(const Sample& sample) {
  const SparseMatrix& counts = sample.counts;
  std::vector<float> idf;
  for (const std::uint32_t df : sample.df) {
    idf.push_back(static_cast<float>(1 + std::log(ratio(1 + counts.rows(), 1 + df))));
  }
  std::vector<float> values(counts.values.size());
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    values[cell] = counts.values[cell] * idf[counts.columns[cell]];
  }

  const auto row = [&](std::size_t document) {
    return std::span(values).subspan(counts.offsets[document], counts.cells(document).size());
  };
  std::vector<double> lengths;
  for (std::size_t document = 0; document < counts.rows(); ++document) {
    lengths.push_back(std::sqrt(dot(row(document), row(document))));
  }
  std::vector<double> sorted = lengths;
  std::erase(sorted, 0.0);
  std::ranges::sort(sorted);
  const double cap = sorted.empty() ? 1 : 1.5 * sorted[sorted.size() / 2];
  for (std::size_t document = 0; document < counts.rows(); ++document) {
    for (float& value : row(document)) value = static_cast<float>(value / std::max(lengths[document], cap));
  }
  return values;
}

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

/// Turns the axes until each document lies near one of them (Kaiser's varimax): it maximises Σ_t Var_d(u_dt²).
/// Singular vectors each mix many subjects, and only the space that they span is meaningful.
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
    const Matrix<float> gradient = transposed_times(points, slopes, context);
    const Eigensystem system = gram_eigensystem(gradient, context);
    if (system.values.size() < axes) break;
    points =
        times(points, times(times(gradient, whitening(system), context), transposed(system.vectors), context), context);

    double criterion = 0;
    for (const double value : system.values) criterion += std::sqrt(value);
    if (std::abs(criterion - std::exchange(previous, criterion)) < 1e-6 * static_cast<double>(axes) * criterion) break;
  }
  return points;
}

/// Each axis points the way of its longer tail, and a document belongs to it by the cube of how far out it lies.
Matrix<float> tail_memberships(Matrix<float> rotated) {
  std::vector<double> skews(rotated.columns());
  for (std::size_t row = 0; row < rotated.rows(); ++row) {
    for (std::size_t t = 0; t < skews.size(); ++t) skews[t] += rotated[row][t] *= rotated[row][t] * rotated[row][t];
  }
  for (std::size_t row = 0; row < rotated.rows(); ++row) {
    for (std::size_t t = 0; t < skews.size(); ++t) {
      rotated[row][t] = std::max(skews[t] < 0 ? -rotated[row][t] : rotated[row][t], 0.0F);
    }
  }
  return rotated;
}

/// Spherical k-means from random documents, for more topics than there are axes.
std::vector<std::size_t> cluster(const Matrix<float>& points, std::size_t count, std::uint64_t seed,
                                 const Context& context) {
  std::vector<std::size_t> order = shuffled_numbers(points.rows(), seed);
  std::erase_if(order, [&](std::size_t row) { return dot(points[row], points[row]) == 0; });
  Matrix<float> centres(count, points.columns());
  for (std::size_t i = 0; i < std::min(count, order.size()); ++i) {
    std::ranges::copy(points[order[i]], centres[i].begin());
  }

  std::vector<std::size_t> nearest(points.rows());
  for (int iteration = 0; iteration < 10; ++iteration) {
    const Matrix<float> axes = transposed(centres);
    parallel_for(context, {0, points.rows()}, 64, [&](Range rows) {
      const Matrix<float> cosines = times(points.view().slice(rows.begin, rows.size()), axes, context);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        nearest[rows.begin + i] = static_cast<std::size_t>(std::ranges::max_element(cosines[i]) - cosines[i].begin());
      }
    });
    centres = Matrix<float>(count, points.columns());
    for (std::size_t row = 0; row < points.rows(); ++row) {
      std::ranges::transform(centres[nearest[row]], points[row], centres[nearest[row]].begin(), std::plus());
    }
    for (std::size_t i = 0; i < count; ++i) scale_to_unit_length(centres[i]);
  }
  return nearest;
}

}  // namespace

// A randomised SVD (Halko, Martinsson and Tropp), so memory is linear in the vocabulary. A random basis B is
// multiplied by X Xᵀ again and again, and kept orthonormal, until it spans the leading directions. The eigenvectors of
// the small matrix Bᵀ X Xᵀ B then turn it into U.
SpectralStart::SpectralStart(const Sample& sample, std::size_t max_topics, std::uint64_t seed, const Context& context)
    : sample_(sample), seed_(seed) {
  if (sample.counts.values.empty()) return;
  const std::vector<float> values = tf_idf(sample);
  const auto to_words = [&](const Matrix<float>& basis) {
    return transposed_times(sample.by_word, values, sample.words, basis, context);
  };
  // With few topics, one vector more or less changes the map, so the last ones must have converged too.
  const int iterations = max_topics <= 64 ? 12 : 6;
  Matrix<float> basis =
      random_matrix(sample.documents.size(), padded(std::min(max_topics, kMaxRank) + kOversampling), seed);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    context.report("Starting", ratio(iteration, iterations));
    basis = orthonormal(times(sample.counts, values, orthonormal(to_words(basis), context), context), context);
  }
  embedding_ = times(basis, gram_eigensystem(to_words(basis), context).vectors, context);
}

Matrix<float> SpectralStart::directions(std::size_t axes) const {
  Matrix<float> points(embedding_.rows(), std::min({axes, kMaxRank, embedding_.columns()}));
  for (std::size_t row = 0; row < points.rows(); ++row) {
    std::ranges::copy(embedding_[row].first(points.columns()), points[row].begin());
    scale_to_unit_length(points[row]);
  }
  return points;
}

std::vector<std::size_t> SpectralStart::clusters(std::size_t count, std::uint64_t seed, const Context& context) const {
  if (embedding_.columns() == 0) return std::vector<std::size_t>(sample_.documents.size());
  return cluster(directions(count), count, seed, context);
}

bool SpectralStart::has_axes_for(std::size_t topics) const {
  return topics <= std::min(kMaxRank, embedding_.columns());
}

SparseMatrix SpectralStart::memberships(std::size_t topics, const Context& context) const {
  if (has_axes_for(topics)) return large_shares(tail_memberships(varimax(directions(topics), context)), 0.01F);
  std::vector<std::size_t> nearest = clusters(topics, seed_, context);
  // An empty cluster takes a document from one that has several, or all such would stay alike.
  std::vector<std::size_t> sizes(topics);
  for (const std::size_t cluster : nearest) ++sizes[cluster];
  auto empty = sizes.begin();
  for (const std::size_t document : shuffled_numbers(nearest.size(), seed_)) {
    if (empty = std::find(empty, sizes.end(), 0); empty == sizes.end()) break;
    if (sizes[nearest[document]] == 1 || sample_.counts.cells(document).size() == 0) continue;
    --sizes[std::exchange(nearest[document], static_cast<std::size_t>(empty - sizes.begin()))];
    ++*empty;
  }
  return hard_memberships(nearest, topics);
}

Matrix<float> SpectralStart::word_counts(std::size_t topics, const Context& context) const {
  if (embedding_.columns() == 0) return {sample_.words, topics};
  if (!has_axes_for(topics))
    return member_counts(sample_, hard_memberships(clusters(topics, seed_, context), topics), topics);
  const Matrix<float> memberships = tail_memberships(varimax(directions(topics), context));
  return transposed_times(sample_.by_word, sample_.counts.values, sample_.words, memberships, context);
}

SparseMatrix hard_memberships(std::span<const std::size_t> chosen, std::size_t topics) {
  SparseMatrix shares;
  for (const std::size_t topic : chosen) {
    if (topic < topics) shares.add(static_cast<std::uint32_t>(topic), 1);
    shares.end_row();
  }
  return shares;
}

Matrix<float> member_counts(const Sample& sample, const SparseMatrix& shares, std::size_t topics) {
  const SparseMatrix& counts = sample.counts;
  Matrix<float> totals(sample.words, topics);
  for (std::size_t d = 0; d < counts.rows(); ++d) {
    for (std::size_t k = shares.offsets[d]; k < shares.offsets[d + 1]; ++k) {
      for (std::size_t cell = counts.offsets[d]; cell < counts.offsets[d + 1]; ++cell)
        totals[counts.columns[cell]][shares.columns[k]] += shares.values[k] * counts.values[cell];
    }
  }
  return totals;
}

}  // namespace topicsmith
