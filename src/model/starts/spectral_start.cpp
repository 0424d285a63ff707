#include "topicsmith/model/starts/spectral_start.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/statistics.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/axes.h"
#include "topicsmith/model/starts/k_means.h"
#include "topicsmith/model/starts/neighbours.h"

namespace topicsmith {
namespace {

std::size_t rank_for(std::size_t topics) { return std::clamp<std::size_t>(2 * topics, kMinRank, kMaxRank); }

/// Rows longer than `most` times the median are cut to that length, so 0 gives unit rows.
std::vector<float> tf_idf(const Sample& sample, double most) {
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
  const double cap = sorted.empty() ? 1 : most * sorted[sorted.size() / 2];
  for (std::size_t document = 0; document < counts.rows(); ++document) {
    for (float& value : row(document)) value = static_cast<float>(value / std::max(lengths[document], cap));
  }
  return values;
}

}  // namespace

SpectralStart::SpectralStart(const Sample& sample, std::size_t max_topics, std::uint64_t seed, const Context& context)
    : sample_(sample), seed_(seed) {
  if (sample.counts.values.empty()) return;
  // Unit rows would let many short, formulaic documents claim several axes; uncut rows would let a few long ones.
  axes_ = singular_axes(sample, tf_idf(sample, 1.5), rank_for(max_topics), seed, context);
  const Matrix<float> latent = unit_rows(Matrix<float>(axes_.view()), context);
  std::optional<VectorNeighbours> vectors;
  if (sample.points.rows() > 0) word_weight_ = vectors.emplace(sample, latent, context).word_weight;
  neighbours_ = neighbour_graph(sample, tf_idf(sample, 0), latent, context, vectors ? &*vectors : nullptr);
}

Matrix<float> SpectralStart::own_points(std::size_t topics, const Context& context) const {
  constexpr float kWordsBesideVectors = 0.6F;
  Matrix<float> words = unit_rows(first_axes(axes_, rank_for(topics)), context);
  const Matrix<float>& vectors = sample_.points;
  if (vectors.rows() == 0) return words;
  Matrix<float> both(words.rows(), vectors.columns() + words.columns());
  for (std::size_t d = 0; d < both.rows(); ++d) {
    std::ranges::transform(words[d], std::ranges::copy(vectors[d], both[d].begin()).out,
                           [&](float x) { return kWordsBesideVectors * word_weight_ * x; });
  }
  return unit_rows(std::move(both), context);
}

Matrix<float> SpectralStart::smoothed(std::size_t topics, const Context& context) const {
  constexpr int kRounds = 4;
  constexpr float kOwnShare = 0.05F;  // so that a document with no neighbours keeps its place
  const Matrix<float> own = own_points(topics, context);
  Matrix<float> points(own.view());
  for (int round = 0; round < kRounds && own.rows() > 0; ++round) {
    points = times(neighbours_, neighbours_.values, points, context);
    const std::span<float> cells = points.view().cells();
    std::ranges::transform(cells, own.view().cells(), cells.begin(),
                           [](float mean, float x) { return mean + kOwnShare * x; });
    points = unit_rows(std::move(points), context);
  }
  return points;
}

std::vector<std::size_t> SpectralStart::clusters(std::size_t count, std::uint64_t seed, const Context& context) const {
  if (axes_.columns() == 0) return std::vector<std::size_t>(sample_.documents.size());
  return k_means(smoothed(count, context), count, seed, context);
}

std::vector<std::size_t> SpectralStart::steady_clusters(std::size_t count, const Context& context) const {
  if (count > std::max(axes_.columns(), sample_.points.columns())) return clusters(count, seed_, context);
  const Matrix<float> points = smoothed(count, context);
  Matrix<float> axes = principal_axes(points, count, context);
  if (axes.columns() < count) return k_means(points, count, seed_, context);
  return refine_clusters(points, largest_columns(varimax(unit_rows(std::move(axes), context), context)), count,
                         context);
}

SparseMatrix SpectralStart::memberships(std::size_t topics, const Context& context) const {
  std::vector<std::size_t> nearest = steady_clusters(topics, context);
  fill_empty_clusters(nearest, topics, sample_.counts, seed_);
  return hard_memberships(nearest, topics);
}

Matrix<float> SpectralStart::word_counts(std::size_t topics, const Context& context) const {
  return member_counts(sample_, memberships(topics, context), topics);
}

void fill_empty_clusters(std::span<std::size_t> clusters, std::size_t count, const SparseMatrix& texts,
                         std::uint64_t seed) {
  std::vector<std::size_t> sizes(count);
  for (const std::size_t cluster : clusters) ++sizes[cluster];
  auto empty = sizes.begin();
  for (const std::size_t text : shuffled_numbers(clusters.size(), seed)) {
    if (empty = std::find(empty, sizes.end(), 0); empty == sizes.end()) break;
    if (sizes[clusters[text]] == 1 || texts.cells(text).size() == 0) continue;
    --sizes[std::exchange(clusters[text], static_cast<std::size_t>(empty - sizes.begin()))];
    ++*empty;
  }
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
  Matrix<float> totals(sample.rows, topics);
  for (const SparseMatrix* counts : {&sample.counts, &sample.landmarks}) {
    for (std::size_t d = 0; d < counts->rows(); ++d) {
      for (std::size_t k = shares.offsets[d]; k < shares.offsets[d + 1]; ++k) {
        for (std::size_t cell = counts->offsets[d]; cell < counts->offsets[d + 1]; ++cell)
          totals[counts->columns[cell]][shares.columns[k]] += shares.values[k] * counts->values[cell];
      }
    }
  }
  return totals;
}

}  // namespace topicsmith
