#include "topicsmith/model/starts/communities.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

std::vector<std::size_t> each_alone(std::size_t nodes) {
  std::vector<std::size_t> groups(nodes);
  std::iota(groups.begin(), groups.end(), 0);
  return groups;
}

std::vector<double> degrees_of(const SparseMatrix& graph) {
  std::vector<double> degrees(graph.rows());
  for (std::size_t node = 0; node < graph.rows(); ++node) {
    for (std::size_t cell = graph.offsets[node]; cell < graph.offsets[node + 1]; ++cell)
      degrees[node] += graph.values[cell];
  }
  return degrees;
}

/// Sums the weights of some edges by the group that they lead to.
class GroupLinks {
 public:
  explicit GroupLinks(std::size_t groups) : weights_(groups) {}

  void add(std::size_t group, double weight) {
    if (weights_[group] == 0) reached_.push_back(group);
    weights_[group] += weight;
  }
  [[nodiscard]] double to(std::size_t group) const { return weights_[group]; }
  /// Visits each group that was reached, and forgets it.
  void drain(const auto& visit) {
    for (const std::size_t group : reached_) visit(group, std::exchange(weights_[group], 0));
    reached_.clear();
  }

 private:
  std::vector<double> weights_;
  std::vector<std::size_t> reached_;
};

/// A + Aᵀ
SparseMatrix undirected(const SparseMatrix& graph) {
  const SparseMatrix reverse = transposed(graph, graph.rows());
  SparseMatrix both;
  GroupLinks links(graph.rows());
  for (std::size_t node = 0; node < graph.rows(); ++node) {
    for (const SparseMatrix* half : {&graph, &reverse}) {
      for (std::size_t cell = half->offsets[node]; cell < half->offsets[node + 1]; ++cell)
        links.add(half->columns[cell], half->values[cell]);
    }
    links.drain([&](std::size_t other, double weight) {
      both.add(static_cast<std::uint32_t>(other), static_cast<float>(weight));
    });
    both.end_row();
  }
  return both;
}

/// From a group for each node, moves the nodes in turn to the neighbouring group that gains most, until few move.
std::vector<std::size_t> gather_nodes(const SparseMatrix& graph, double resolution, const Context& context) {
  constexpr int kMostSweeps = 10;
  const std::vector<double> degrees = degrees_of(graph);
  const double price = ratio(resolution, std::accumulate(degrees.begin(), degrees.end(), 0.0));
  const std::vector<std::size_t> order = shuffled_numbers(graph.rows(), 1);
  std::vector<std::size_t> groups = each_alone(graph.rows());
  std::vector<double> totals = degrees;
  GroupLinks links(graph.rows());
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    context.check();
    std::size_t moved = 0;
    for (const std::size_t node : order) {
      for (std::size_t cell = graph.offsets[node]; cell < graph.offsets[node + 1]; ++cell) {
        if (graph.columns[cell] != node) links.add(groups[graph.columns[cell]], graph.values[cell]);
      }
      const auto gain = [&](std::size_t group, double weight) {
        return weight - price * degrees[node] * totals[group];
      };
      std::size_t best = groups[node];
      totals[best] -= degrees[node];
      double most = gain(best, links.to(best));
      links.drain([&](std::size_t group, double weight) {
        if (gain(group, weight) <= most) return;
        most = gain(group, weight);
        best = group;
      });
      totals[best] += degrees[node];
      if (std::exchange(groups[node], best) != best) ++moved;
    }
    if (moved <= graph.rows() / 100) break;
  }
  return groups;
}

/// A node for each group that has any, with the edges within it as a loop.
SparseMatrix graph_of_groups(const SparseMatrix& graph, std::span<const std::size_t> groups) {
  std::vector<std::vector<std::size_t>> members(graph.rows());
  for (std::size_t node = 0; node < graph.rows(); ++node) members[groups[node]].push_back(node);
  std::erase(members, std::vector<std::size_t>());
  std::vector<std::size_t> places(graph.rows());
  for (std::size_t place = 0; place < members.size(); ++place) {
    for (const std::size_t node : members[place]) places[node] = place;
  }
  SparseMatrix merged;
  GroupLinks links(members.size());
  for (const std::vector<std::size_t>& nodes : members) {
    for (const std::size_t node : nodes) {
      for (std::size_t cell = graph.offsets[node]; cell < graph.offsets[node + 1]; ++cell)
        links.add(places[graph.columns[cell]], graph.values[cell]);
    }
    links.drain([&](std::size_t other, double weight) {
      merged.add(static_cast<std::uint32_t>(other), static_cast<float>(weight));
    });
    merged.end_row();
  }
  return merged;
}

/// The typical size is that of as many equal groups as have the same entropy.
int count_sizeable(std::span<const double> sizes) {
  const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  double entropy = 0;
  for (const double size : sizes) entropy -= size > 0 ? size / total * std::log(size / total) : 0;
  const double typical = total / std::exp(entropy);
  return static_cast<int>(std::ranges::count_if(sizes, [&](double size) { return size > typical / 5; }));
}

}  // namespace

Separation Separation::of(const SparseMatrix& graph, std::span<const std::size_t> groups) {
  std::vector<double> ends(groups.empty() ? 0 : std::ranges::max(groups) + 1);  // of edges, by group
  double inside = 0;
  double total = 0;
  for (std::size_t node = 0; node < graph.rows(); ++node) {
    for (std::size_t cell = graph.offsets[node]; cell < graph.offsets[node + 1]; ++cell) {
      const double weight = graph.values[cell];
      const std::size_t other = groups[graph.columns[cell]];
      ends[groups[node]] += weight;
      ends[other] += weight;
      inside += other == groups[node] ? weight : 0;
      total += weight;
    }
  }
  return {ratio(inside, total),
          ratio(std::inner_product(ends.begin(), ends.end(), ends.begin(), 0.0), 4 * total * total)};
}

std::array<Communities, kResolutions.size()> find_communities(const SparseMatrix& graph, const Context& context) {
  std::array<Communities, kResolutions.size()> found;
  SparseMatrix groups = undirected(graph);
  for (std::size_t i = found.size(); i-- > 0;) {
    for (std::size_t before = 0; before != groups.rows();) {
      before = groups.rows();
      groups = graph_of_groups(groups, gather_nodes(groups, kResolutions.at(i), context));
    }
    found.at(i) = {count_sizeable(degrees_of(groups)), Separation::of(groups, each_alone(groups.rows()))};
  }
  return found;
}

}  // namespace topicsmith
