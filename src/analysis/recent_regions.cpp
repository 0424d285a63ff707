#include "topicsmith/analysis/recent_regions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/starts/k_means.h"

namespace topicsmith {
namespace {

constexpr double kSureChance = 0.01;
constexpr float kPushOfOld = 0.5F;   // beside the pull of a recent node
constexpr double kGiveUp = 8;        // a walk ends this far below its highest evidence
constexpr double kBeyondDoubt = 40;  // the nodes of such a walk need none of their own to be ranked
constexpr double kLeastApart = 1.7;  // see stands_apart
constexpr double kCutBelow = 0.75;   // see likeness
constexpr double kJoinFrom = 0.9;
constexpr std::size_t kFewestInRegion = 4;
constexpr std::size_t kFewestInPart = 8;

using Nodes = std::vector<std::size_t>;

struct Walk {
  double evidence = 0;
  Nodes recent;
};

class Walker {
 public:
  Walker(const SparseMatrix& graph, const std::vector<bool>& is_recent, WalkSteps steps)
      : incoming_(transposed(graph, graph.rows())),
        is_recent_(is_recent),
        steps_(steps),
        pulls_(graph.rows()),
        is_closed_(graph.rows()) {}

  /// Later walks pass these by.
  void close(const Nodes& nodes) {
    for (const std::size_t node : nodes) is_closed_[node] = true;
  }
  [[nodiscard]] bool is_closed(std::size_t node) const { return is_closed_[node]; }

  /// The start is no evidence, as it was chosen for being recent.
  Walk from(std::size_t start) {
    Nodes path;
    Walk best{.evidence = -1};
    std::size_t length = 0;
    double evidence = -steps_.recent;
    for (std::optional node = start; node && (path.empty() || evidence > best.evidence - kGiveUp); node = next()) {
      visit(path.emplace_back(*node));
      evidence += is_recent_[*node] ? steps_.recent : steps_.old;
      if (evidence <= best.evidence) continue;
      best.evidence = evidence;
      length = path.size();
    }
    for (std::size_t i = 0; i < path.size(); ++i) {
      if (i < length && is_recent_[path[i]]) best.recent.push_back(path[i]);
      is_closed_[path[i]] = false;
      for (std::size_t cell = incoming_.offsets[path[i]]; cell < incoming_.offsets[path[i] + 1]; ++cell)
        pulls_[incoming_.columns[cell]] = 0;
    }
    frontier_ = {};
    return best;
  }

 private:
  void visit(std::size_t node) {
    is_closed_[node] = true;
    for (std::size_t cell = incoming_.offsets[node]; cell < incoming_.offsets[node + 1]; ++cell) {
      const std::uint32_t other = incoming_.columns[cell];
      pulls_[other] += (is_recent_[node] ? 1 : -kPushOfOld) * incoming_.values[cell];
      if (pulls_[other] > 0 && !is_closed_[other]) frontier_.emplace(pulls_[other], scrambled(other), other);
    }
  }

  std::optional<std::size_t> next() {
    for (; !frontier_.empty(); frontier_.pop()) {
      const auto [pull, order, node] = frontier_.top();
      if (!is_closed_[node] && pull == pulls_[node]) return node;  // or else the entry is stale
    }
    return std::nullopt;
  }

  /// Breaks ties, as a node's number tells whether it is recent.
  static std::uint64_t scrambled(std::uint32_t node) { return Random(node).next(); }

  SparseMatrix incoming_;
  const std::vector<bool>& is_recent_;
  WalkSteps steps_;
  std::vector<float> pulls_;  // zeros between walks
  std::vector<bool> is_closed_;
  std::priority_queue<std::tuple<float, std::uint64_t, std::uint32_t>> frontier_;
};

/// The part of a node's links that lead to those that `counts` accepts.
double links_to(const SparseMatrix& graph, std::size_t node, FunctionRef<double(std::size_t other)> counts) {
  double sum = 0;
  for (std::size_t cell = graph.offsets[node]; cell < graph.offsets[node + 1]; ++cell)
    sum += graph.values[cell] * counts(graph.columns[cell]);
  return sum;
}

/// `others` are ascending.
double links_among(const SparseMatrix& graph, std::size_t node, const Nodes& others) {
  return links_to(graph, node, [&](std::size_t other) { return std::ranges::binary_search(others, other) ? 1. : 0.; });
}

/// Whether the odds that a neighbour is recent are clearly higher for these nodes than for the old ones beside them.
bool stands_apart(const SparseMatrix& graph, const std::vector<bool>& is_recent, const Nodes& nodes) {
  const auto recent_links = [&](std::size_t node) {
    return links_to(graph, node, [&](std::size_t other) { return is_recent[other] ? 1. : 0.; });
  };
  double own = 0;
  double beside = 0;
  for (const std::size_t node : nodes) {
    own += recent_links(node);
    beside += links_to(graph, node, [&](std::size_t other) { return is_recent[other] ? 0 : recent_links(other); });
  }
  const double to_old = static_cast<double>(nodes.size()) - own;
  // own / to_old against beside / (to_old − beside). With next to no old neighbours there is nothing to compare.
  return 20 * to_old < own || own * (to_old - beside) >= kLeastApart * beside * to_old;
}

std::vector<RecentRegion> walk_regions(const SparseMatrix& graph, const std::vector<bool>& is_recent,
                                       const Context& context) {
  const auto starts = static_cast<double>(std::ranges::count(is_recent, true));
  Walker walker(graph, is_recent, WalkSteps(ratio(starts, graph.rows())));
  const double least = std::log(starts);
  std::vector<double> promise(graph.rows());
  Nodes ranked;
  for (std::size_t node = 0; node < graph.rows(); ++node) {
    context.check();
    if (!is_recent[node] || promise[node] > 0) continue;
    const Walk walk = walker.from(node);
    for (const std::size_t met : walk.evidence > kBeyondDoubt ? walk.recent : Nodes{node})
      promise[met] = std::max(promise[met], walk.evidence);
  }
  for (std::size_t node = 0; node < graph.rows(); ++node) {
    if (promise[node] > least) ranked.push_back(node);
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](std::size_t node) { return promise[node]; });
  std::vector<RecentRegion> regions;
  for (const std::size_t node : ranked) {
    if (walker.is_closed(node)) continue;
    Walk walk = walker.from(node);
    if (walk.evidence < least || walk.recent.size() < kFewestInRegion) continue;
    walker.close(walk.recent);
    std::ranges::sort(walk.recent);
    if (stands_apart(graph, is_recent, walk.recent))
      regions.push_back({std::move(walk.recent), walk.evidence >= std::log(starts / kSureChance)});
  }
  return regions;
}

/// A walk stops at old documents alone, so it may run on into another new subject, or leave a part of its own.
class RegionShaper {
 public:
  RegionShaper(const SparseMatrix& graph, const Matrix<float>& points, const Context& context)
      : graph_(graph), points_(points), context_(context) {}

  void cut(std::vector<RecentRegion>& regions) const {
    for (std::size_t r = 0; r < regions.size();) {
      auto [first, second] = halves(regions[r].nodes);
      if (second.empty() || likeness(first, second) >= kCutBelow) {
        ++r;
      } else {
        regions[r].nodes = std::move(first);
        regions.push_back({std::move(second), regions[r].is_sure});
      }
    }
  }

  /// Each goes to the first larger one that is like it. They end with the largest first.
  void join(std::vector<RecentRegion>& regions) const {
    const auto size = [](const RecentRegion& region) { return region.nodes.size(); };
    std::ranges::stable_sort(regions, std::greater(), size);
    std::vector<RecentRegion> kept;
    for (RecentRegion& region : regions) {
      context_.check();
      const auto host = std::ranges::find_if(
          kept, [&](const RecentRegion& larger) { return likeness(larger.nodes, region.nodes) >= kJoinFrom; });
      if (host == kept.end()) {
        kept.push_back(std::move(region));
      } else {
        host->nodes.insert(host->nodes.end(), region.nodes.begin(), region.nodes.end());
        std::ranges::sort(host->nodes);
        host->is_sure = host->is_sure || region.is_sure;
      }
    }
    std::ranges::stable_sort(kept, std::greater(), size);
    regions = std::move(kept);
  }

 private:
  [[nodiscard]] std::vector<float> sum_of(const Nodes& nodes) const {
    std::vector<float> sum(points_.columns());
    for (const std::size_t node : nodes) std::ranges::transform(sum, points_[node], sum.begin(), std::plus());
    return sum;
  }

  /// The cosine of their means, plus four times the part of the smaller one's links that lead to the larger.
  [[nodiscard]] double likeness(const Nodes& larger, const Nodes& smaller) const {
    double links = 0;
    for (const std::size_t node : smaller) links += links_among(graph_, node, larger);
    const std::vector<float> a = sum_of(larger);
    const std::vector<float> b = sum_of(smaller);
    return ratio(dot(a, b), std::sqrt(dot(a, a) * dot(b, b))) + 4 * ratio(links, smaller.size());
  }

  /// The tightest of a few cuts by k-means, the larger part first. Nothing if each leaves a part too small.
  [[nodiscard]] std::array<Nodes, 2> halves(const Nodes& nodes) const {
    const std::size_t fewest = std::max(kFewestInPart, nodes.size() / 10);
    std::vector<Nodes> parts = tightest_parts(points_, nodes, 2, fewest, 1, context_);
    if (parts.empty()) return {};
    if (parts[0].size() < parts[1].size()) std::swap(parts[0], parts[1]);
    return {std::move(parts[0]), std::move(parts[1])};
  }

  const SparseMatrix& graph_;
  const Matrix<float>& points_;
  const Context& context_;
};

}  // namespace

WalkSteps::WalkSteps(double p) {
  constexpr double kOdds = 30;
  const double q = std::max(2.0 / 3, kOdds * p / (kOdds * p + 1 - p));
  recent = std::log(q / p);
  old = std::log((1 - q) / (1 - p));
}

std::vector<RecentRegion> find_recent_regions(const SparseMatrix& graph, const Matrix<float>& points,
                                              const std::vector<bool>& is_recent, const Context& context) {
  if (std::ranges::count(is_recent, true) == 0 || std::ranges::count(is_recent, false) == 0) return {};
  std::vector<RecentRegion> regions = walk_regions(graph, is_recent, context);
  const RegionShaper shaper(graph, points, context);
  shaper.cut(regions);
  shaper.join(regions);
  for (RecentRegion& region : regions) {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::size_t node : region.nodes) ranked.emplace_back(-links_among(graph, node, region.nodes), node);
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, region.nodes.begin(), &std::pair<double, std::size_t>::second);
  }
  return regions;
}

}  // namespace topicsmith
