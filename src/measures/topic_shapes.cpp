#include "topicsmith/measures/topic_shapes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/measures/leading_topics.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/eigensystem.h"

namespace topicsmith {
namespace {

/// Rows whose Euclidean distance gives the wanted one; for Jensen–Shannon, p ln 2p.
Matrix<float> prepared(MatrixView<const float> topics, TopicDistance distance) {
  Matrix<float> rows(topics);
  for (std::size_t t = 0; t < topics.rows && distance == TopicDistance::kCosine; ++t) scale_to_unit_length(rows[t]);
  for (float& p : rows.view().cells()) {
    if (distance == TopicDistance::kHellinger) p = std::sqrt(p);
    if (distance == TopicDistance::kJensenShannon && p > 0) p *= std::log(2 * p);
  }
  return rows;
}

double jensen_shannon(std::span<const float> p, std::span<const float> p_log, std::span<const float> q,
                      std::span<const float> q_log) {
  double sum = 0;
  for (std::size_t w = 0; w < p.size(); ++w) {
    const float both = p[w] + q[w];
    if (both > 0) sum += (p_log[w] + q_log[w]) - both * std::log(both);
  }
  return sum / 2;
}

}  // namespace

std::vector<std::size_t> live_subject_places(const Level& level) {
  std::vector<std::size_t> places;
  for (std::size_t t = 0; t < level.topics.size(); ++t) {
    if (level.topics[t].is_live_subject()) places.push_back(t);
  }
  return places;
}

Matrix<float> subjects_by_words(const Level& level, std::size_t words) {
  const std::vector<std::size_t> places = live_subject_places(level);
  require_room_in_full(places.size(), words);
  Matrix<float> phi(places.size(), words);
  PhiReader rows(level.phi);
  for (std::size_t w = 0; w < words; ++w) {
    for (std::size_t i = 0; i < places.size(); ++i) phi[i][w] = rows[w][places[i]];
  }
  return phi;
}

Matrix<double> topic_distances(MatrixView<const float> a, MatrixView<const float> b, TopicDistance distance,
                               const Context& context) {
  const bool is_symmetric = a.data == b.data;
  const Matrix<float> left = prepared(a, distance);
  const Matrix<float> right = prepared(b, distance);
  Matrix<double> distances(a.rows, b.rows);
  parallel_for(context, {0, a.rows}, 1, [&](Range row) {
    const std::size_t i = row.begin;
    for (std::size_t j = is_symmetric ? i + 1 : 0; j < b.rows; ++j) {
      const double squares = distance == TopicDistance::kJensenShannon ? jensen_shannon(a[i], left[i], b[j], right[j])
                                                                       : squared_distance(left[i], right[j]);
      if (distance == TopicDistance::kCosine) {
        distances[i][j] = squares / 2;
      } else {
        distances[i][j] = std::sqrt(distance == TopicDistance::kHellinger ? squares / 2 : std::max(squares, 0.0));
      }
      if (is_symmetric) distances[j][i] = distances[i][j];
    }
  });
  return distances;
}

Entropies Entropies::of(double mass, double cells, std::size_t words, std::size_t topics) {
  constexpr double kFloor = 1e-9;
  const auto count = static_cast<double>(topics);
  const double energy = -std::log(std::max(ratio(mass, topics), kFloor));
  const double shannon = std::log(std::max(ratio(cells, words * topics), kFloor));
  return {shannon, topics > 1 ? TopicValue((energy - count * shannon) / (count - 1)) : std::nullopt};
}

Entropies entropies(MatrixView<const float> topics, double factor) {
  const double threshold = ratio(factor, topics.columns);
  double mass = 0;
  double cells = 0;
  for (const float p : topics.cells()) {
    mass += p > threshold ? p : 0;
    cells += p > threshold ? 1 : 0;
  }
  return Entropies::of(mass, cells, topics.columns, topics.rows);
}

double spectral_divergence(MatrixView<const float> topics, std::vector<double> sizes, const Context& context) {
  const Matrix<float> phi = transposed(topics);
  std::vector<double> singular;
  for (const double value : positive_eigensystem(transposed_times(phi, phi, context)).values)
    singular.push_back(std::sqrt(value));
  singular.resize(sizes.size(), 1e-10);
  for (double& size : sizes) size += 1e-4;
  for (std::vector<double>* values : {&singular, &sizes}) {
    std::ranges::sort(*values, std::greater());
    const double total = std::accumulate(values->begin(), values->end(), 0.0);
    for (double& value : *values) value /= total;
  }
  double divergence = 0;
  for (std::size_t t = 0; t < sizes.size(); ++t)
    divergence += (singular[t] - sizes[t]) * std::log(singular[t] / sizes[t]) / 2;
  return divergence;
}

std::vector<Kernel> kernels_of(const Level& level, std::size_t words, double threshold) {
  std::vector<Kernel> found(level.topics.size());
  std::vector<double> masses;
  for (const Topic& topic : level.topics) masses.push_back(topic.mass);
  const kernels::SparsePhi* sparse = level.phi.sparse();
  std::optional<LeadingTopics> leading;
  if (sparse != nullptr) leading.emplace(*sparse, masses, 1 + static_cast<std::size_t>(1 / std::max(threshold, 1e-6)));
  PhiReader phi(level.phi);
  ThetaEntries row;
  for (TokenId w = 0; w < words; ++w) {
    if (!leading) list_entries(phi[w], row);
    const double total =
        leading ? leading->read(w, row) : std::inner_product(masses.begin(), masses.end(), phi[w].begin(), 0.0);
    for (const auto [t, p] : row) {
      if (const double share = ratio(p * masses[t], total); share >= threshold)
        found[t] = {found[t].size + 1, found[t].purity + p, found[t].contrast + share};
    }
  }
  for (Kernel& kernel : found) kernel.contrast = ratio(kernel.contrast, kernel.size);
  return found;
}

std::vector<double> blei_lafferty(MatrixView<const float> topics) {
  const auto log_of = [](float p) { return std::log(p + 1e-42); };
  std::vector<double> mean_logs(topics.columns);
  for (std::size_t t = 0; t < topics.rows; ++t) {
    for (std::size_t w = 0; w < topics.columns; ++w) mean_logs[w] += ratio(log_of(topics[t][w]), topics.rows);
  }
  std::vector<double> sums;
  std::vector<double> scores(topics.columns);
  for (std::size_t t = 0; t < topics.rows; ++t) {
    for (std::size_t w = 0; w < topics.columns; ++w) scores[w] = topics[t][w] * (log_of(topics[t][w]) - mean_logs[w]);
    const auto end = scores.begin() + std::min<std::ptrdiff_t>(30, std::ssize(scores));
    std::ranges::partial_sort(scores, end, std::greater());
    sums.push_back(std::accumulate(scores.begin(), end, 0.0));
  }
  return sums;
}

}  // namespace topicsmith
