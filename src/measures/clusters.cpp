#include "topicsmith/measures/clusters.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

double total_of(const std::map<std::string, double>& counts) {
  double total = 0;
  for (const auto& [label, count] : counts) total += count;
  return total;
}

}  // namespace

void ClusterSpread::add(std::size_t cluster, std::span<const float> point) {
  std::ranges::transform(sums_[cluster], point, sums_[cluster].begin(), std::plus());
  ++sizes_[cluster];
  squares_ += dot(point, point);
}

TopicValue ClusterSpread::index() const {
  const auto square = [](std::span<const double> x) { return std::inner_product(x.begin(), x.end(), x.begin(), 0.0); };
  std::vector<double> total(sums_.columns());
  double explained = 0;  // Σ_k |C_k| ‖c_k‖²
  for (std::size_t k = 0; k < sizes_.size(); ++k) {
    std::ranges::transform(total, sums_[k], total.begin(), std::plus());
    explained += ratio(square(sums_[k]), sizes_[k]);
  }
  const double points = std::accumulate(sizes_.begin(), sizes_.end(), 0.0);
  const auto clusters = static_cast<double>(std::ssize(sizes_) - std::ranges::count(sizes_, 0.0));
  if (clusters < 2 || squares_ - explained <= 1e-12 * squares_) return std::nullopt;
  return (explained - square(total) / points) / (clusters - 1) / ((squares_ - explained) / (points - clusters));
}

TopicValue silhouette(std::span<const std::vector<float>> points, std::span<const std::size_t> clusters,
                      const Context& context) {
  std::vector<double> sizes(clusters.empty() ? 0 : std::ranges::max(clusters) + 1);
  for (const std::size_t cluster : clusters) ++sizes[cluster];
  const auto used = std::ssize(sizes) - std::ranges::count(sizes, 0.0);
  if (used < 2 || used == std::ssize(points)) return std::nullopt;
  const auto total = parallel_sum(context, {0, points.size()}, 32, 1, [&](Range piece, std::span<double> sum) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      std::vector<double> distances(sizes.size());
      for (std::size_t j = 0; j < points.size(); ++j)
        distances[clusters[j]] += std::sqrt(squared_distance(points[i], points[j]));
      const double within = ratio(distances[clusters[i]], sizes[clusters[i]] - 1);
      double nearest = std::numeric_limits<double>::max();
      for (std::size_t k = 0; k < sizes.size(); ++k) {
        if (k != clusters[i] && sizes[k] > 0) nearest = std::min(nearest, distances[k] / sizes[k]);
      }
      if (sizes[clusters[i]] > 1) sum[0] += ratio(nearest - within, std::max(nearest, within));
    }
  });
  return ratio(total[0], points.size());
}

TopicValue LabelTable::nmi() const {
  const auto x_log_x = [](double x) { return x > 0 ? x * std::log(x) : 0; };
  std::map<std::string, double> labels;
  double cells = 0;
  double rows = 0;
  for (const auto& counts : counts_) {
    for (const auto& [label, count] : counts) {
      labels[label] += count;
      cells += x_log_x(count);
    }
    rows += x_log_x(total_of(counts));
  }
  if (labels.size() < 2) return std::nullopt;
  double columns = 0;
  for (const auto& [label, count] : labels) columns += x_log_x(count);
  const double all = x_log_x(total_of(labels));
  return (cells + all - rows - columns) / (all - (rows + columns) / 2);
}

TopicValue LabelTable::purity() const {
  double agreeing = 0;
  double all = 0;
  for (std::size_t t = 0; t < counts_.size(); ++t) {
    all += total_of(counts_[t]);
    if (const auto best = commonest(t)) agreeing += counts_[t].at(best->first);
  }
  return mean_if_any(agreeing, all);
}

std::optional<std::pair<std::string, double>> LabelTable::commonest(std::size_t topic) const {
  if (counts_[topic].empty()) return std::nullopt;
  const auto& [label, count] =
      *std::ranges::max_element(counts_[topic], {}, [](const auto& entry) { return entry.second; });
  return std::pair(label, count / total_of(counts_[topic]));
}

}  // namespace topicsmith
