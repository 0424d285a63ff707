#include "topicsmith/model/starts/anchor_start.h"

#include <algorithm>
#include <numeric>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

struct ProjectedRows {
  Matrix<float> rows;          // words × dimensions: p(v|w), projected
  std::vector<double> masses;  // p(w), not normalised
};

/// Q_wv = Σ_d n_dw n_dv / n_d² for v ≠ w, times a random matrix, without ever forming Q.
ProjectedRows project_cooccurrences(const Sample& sample, std::size_t dimensions, std::uint64_t seed,
                                    const Context& context) {
  const SparseMatrix& counts = sample.counts;
  std::vector<float> shares = counts.values;
  std::vector<double> diagonal(sample.words);
  ProjectedRows projected{.masses = std::vector<double>(sample.words)};
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    const Range cells = counts.cells(row);
    normalize(std::span(shares).subspan(cells.begin, cells.size()));
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      diagonal[counts.columns[cell]] += shares[cell] * shares[cell];
      projected.masses[counts.columns[cell]] += shares[cell] * (1 - shares[cell]);
    }
  }
  const Matrix<float> random = random_matrix(sample.words, dimensions, seed);
  projected.rows =
      transposed_times(sample.by_word, shares, sample.words, times(counts, shares, random, context), context);
  for (std::size_t w = 0; w < sample.words; ++w) {
    std::ranges::transform(projected.rows[w], random[w], projected.rows[w].begin(), [&](double value, double own) {
      return static_cast<float>(ratio(value - diagonal[w] * own, projected.masses[w]));
    });
  }
  return projected;
}

/// Greedy Gram-Schmidt among the words in 5% of the documents, or as many more common ones as the topics need.
/// Rare words' rows are too noisy to be anchors. Each step takes the row farthest from the span of those taken.
Matrix<float> choose_anchors(const Sample& sample, const Matrix<float>& rows, std::size_t topics,
                             const Context& context) {
  const auto common = static_cast<std::size_t>(
      std::ranges::count_if(sample.df, [&](std::size_t df) { return 20 * df >= sample.documents.size(); }));
  Matrix<float> residuals(rows.view().slice(0, std::min(std::max(common, 10 * topics), sample.words)));
  std::vector<double> lengths;
  for (std::size_t w = 0; w < residuals.rows(); ++w) lengths.push_back(dot(residuals[w], residuals[w]));

  Matrix<float> anchors(std::min(topics, residuals.rows()), rows.columns());
  for (std::size_t t = 0; t < anchors.rows(); ++t) {
    const auto farthest = static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
    std::ranges::copy(rows[farthest], anchors[t].begin());
    std::vector<float> axis(residuals[farthest].begin(), residuals[farthest].end());
    scale_to_unit_length(axis);
    parallel_for(context, {0, residuals.rows()}, 256, [&](Range words) {
      for (std::size_t w = words.begin; w < words.end; ++w) {
        const auto along = static_cast<float>(dot(residuals[w], axis));
        for (std::size_t i = 0; i < axis.size(); ++i) residuals[w][i] -= along * axis[i];
        lengths[w] = dot(residuals[w], residuals[w]);
      }
    });
  }
  return anchors;
}

/// A word's row is Σ_t p(t|w) · the row of anchor t. With G the anchors' Gram matrix and b their products with the
/// word's row, least squares gives c = p(t|w). Each step moves towards one anchor, so c stays sparse and needs no
/// projection. Minimises cᵀ G c − 2 bᵀ c over the simplex by Frank-Wolfe steps with an exact line search.
void solve_on_simplex(const Matrix<float>& gram, std::span<const float> b, std::span<float> c) {
  std::vector<float> pull(b.size());  // G c
  for (int iteration = 0; iteration < 50; ++iteration) {
    std::size_t best = 0;
    for (std::size_t t = 1; t < b.size(); ++t) {
      if (pull[t] - b[t] < pull[best] - b[best]) best = t;
    }
    const double slope = dot(c, pull) - dot(c, b) - (pull[best] - b[best]);
    const double curvature = gram[best][best] - 2 * pull[best] + dot(c, pull);
    const auto step = static_cast<float>(iteration == 0 ? 1 : std::min(ratio(slope, curvature), 1.0));
    if (step < 1e-4) return;
    for (std::size_t t = 0; t < b.size(); ++t) {
      c[t] *= 1 - step;
      pull[t] += step * (gram[best][t] - pull[t]);
    }
    c[best] += step;
  }
}

}  // namespace

Matrix<float> anchor_word_counts(const Sample& sample, std::size_t topics, std::uint64_t seed, const Context& context) {
  context.report("Starting", std::nullopt);
  const ProjectedRows projected = project_cooccurrences(sample, std::max<std::size_t>(256, 2 * topics), seed, context);
  const Matrix<float> anchors = choose_anchors(sample, projected.rows, topics, context);
  const Matrix<float> axes = transposed(anchors);
  const Matrix<float> gram = times(anchors, axes, context);
  const Matrix<float> overlaps = times(projected.rows, axes, context);

  Matrix<float> counts(sample.words, topics);
  parallel_for(context, {0, sample.words}, 256, [&](Range words) {
    for (std::size_t w = words.begin; w < words.end; ++w) {
      solve_on_simplex(gram, overlaps[w], counts[w].first(anchors.rows()));
      for (float& value : counts[w]) value *= static_cast<float>(projected.masses[w]);  // Bayes: p(t|w) p(w)
    }
  });
  return counts;
}

}  // namespace topicsmith
