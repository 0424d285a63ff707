#include "topicsmith/curation/graph_groups.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

/// The graph between groups, with the cost of joining each linked pair.
class BlockGraph {
 public:
  BlockGraph(const SparseMatrix& graph, std::span<const std::size_t> grouping, std::vector<bool> apart)
      : apart_(std::move(apart)), blocks_(apart_.size()) {
    for (std::size_t node = 0; node < graph.rows(); ++node) {
      for (std::size_t cell = graph.offsets[node]; cell < graph.offsets[node + 1]; ++cell)
        add_link(grouping[node], grouping[graph.columns[cell]], graph.values[cell]);
    }
    for (std::size_t a = 0; a < blocks_.size(); ++a) offer_pairs(a);
  }

  /// The group that stays and the one that goes; nothing if no two can be joined.
  std::optional<std::pair<std::size_t, std::size_t>> join_cheapest() {
    if (offers_.empty()) return std::nullopt;
    auto [cost, a, b] = *offers_.begin();
    if (apart_[b] || (!apart_[a] && blocks_[b].volume > blocks_[a].volume)) std::swap(a, b);
    for (const std::size_t group : {a, b}) {
      for (const auto& [other, weight] : blocks_[group].links) offers_.erase(offer_of(group, other));
    }
    const Block gone = std::exchange(blocks_[b], {});
    blocks_[a].inside += gone.inside + 2 * gone.links.at(a);
    blocks_[a].volume += gone.volume;
    for (const auto& [other, weight] : gone.links) {
      blocks_[other].links.erase(b);
      if (other != a) blocks_[other].links[a] = blocks_[a].links[other] += weight;
    }
    offer_pairs(a);
    return std::pair(a, b);
  }

 private:
  using Offer = std::tuple<double, std::size_t, std::size_t>;

  struct Block {
    double inside = 0;
    double volume = 0;
    std::map<std::size_t, double> links;  // to the other groups
  };

  void add_link(std::size_t a, std::size_t b, double weight) {
    if (a == kNoGroup || b == kNoGroup) return;
    total_ += weight;
    blocks_[a].volume += weight / 2;
    blocks_[b].volume += weight / 2;
    if (a == b) {
      blocks_[a].inside += weight;
    } else {
      blocks_[b].links[a] = blocks_[a].links[b] += weight / 2;
    }
  }

  [[nodiscard]] Offer offer_of(std::size_t one, std::size_t other) const {
    const Block& a = blocks_[std::min(one, other)];
    const Block& b = blocks_[std::max(one, other)];
    const double inside = a.inside + b.inside + 2 * blocks_[one].links.at(other);
    const double alone = block_fit(a.inside, a.volume, total_) + block_fit(b.inside, b.volume, total_);
    return {alone - block_fit(inside, a.volume + b.volume, total_), std::min(one, other), std::max(one, other)};
  }

  void offer_pairs(std::size_t a) {
    for (const auto& [b, weight] : blocks_[a].links) {
      if (!apart_[a] || !apart_[b]) offers_.insert(offer_of(a, b));
    }
  }

  std::vector<bool> apart_;
  std::vector<Block> blocks_;
  double total_ = 0;
  std::set<Offer> offers_;
};

/// Nodes × those groups: the chance that the node's walk ends in each.
Matrix<float> walk_ends(const SparseMatrix& graph, std::span<const std::size_t> grouping, Range groups,
                        const Context& context) {
  constexpr int kSteps = 4;
  constexpr float kStop = 0.2F;
  Matrix<float> ends(graph.rows(), groups.size());
  const auto end_here = [&](float chance) {
    for (float& value : ends.view().cells()) value *= 1 - chance;
    for (std::size_t node = 0; node < graph.rows(); ++node) {
      if (groups.contains(grouping[node])) ends[node][grouping[node] - groups.begin] += chance;
    }
  };
  end_here(1);
  for (int step = 0; step < kSteps; ++step) {
    ends = times(graph, graph.values, ends, context);
    end_here(kStop);
  }
  return ends;
}

}  // namespace

double block_fit(double inside, double volume, double total) {
  const auto term = [](double found, double expected) {
    return found > 0 && expected > 0 ? found * std::log(found / expected) : 0;
  };
  const double by_chance = volume * ratio(volume, total);
  return term(inside, by_chance) + term(volume - inside, volume - by_chance);
}

std::vector<std::size_t> join_groups(const SparseMatrix& graph, std::span<const std::size_t> grouping,
                                     std::vector<bool> apart, std::size_t joins) {
  std::vector<std::size_t> homes(apart.size());
  std::iota(homes.begin(), homes.end(), 0);
  BlockGraph blocks(graph, grouping, std::move(apart));
  for (; joins > 0; --joins) {
    const auto joined = blocks.join_cheapest();
    if (!joined) break;
    std::ranges::replace(homes, joined->second, joined->first);
  }
  return homes;
}

std::vector<std::size_t> follow_neighbours(const SparseMatrix& graph, std::span<const std::size_t> grouping,
                                           std::size_t groups, const Context& context) {
  constexpr std::size_t kAtOnce = 64;  // so that memory does not grow with the groups
  std::vector<std::size_t> moved(grouping.begin(), grouping.end());
  std::vector<float> best(grouping.size());
  for (std::size_t first = 0; first < groups; first += kAtOnce) {
    const Matrix<float> ends = walk_ends(graph, grouping, {first, std::min(first + kAtOnce, groups)}, context);
    for (std::size_t node = 0; node < moved.size(); ++node) {
      const auto likeliest = std::ranges::max_element(ends[node]);
      if (grouping[node] == kNoGroup || *likeliest <= best[node]) continue;
      best[node] = *likeliest;
      moved[node] = first + static_cast<std::size_t>(likeliest - ends[node].begin());
    }
  }
  return moved;
}

}  // namespace topicsmith
