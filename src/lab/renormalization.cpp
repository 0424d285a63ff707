#include "topicsmith/lab/renormalization.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/hash.h"

namespace topicsmith {
namespace {

class Merger {
 public:
  Merger(MatrixView<const float> topics, std::vector<double> masses, MergeRule rule)
      : phi_(topics),
        logs_(topics),
        masses_(std::move(masses)),
        rule_(rule),
        above_(topics.rows),
        divergences_(topics.rows, topics.rows) {
    for (std::size_t t = 0; t < topics.rows; ++t) {
      live_.push_back(t);
      describe(t);
    }
  }

  [[nodiscard]] std::size_t size() const { return live_.size(); }

  [[nodiscard]] TopicValue entropy() const {
    Above all;
    for (const std::size_t t : live_) all = {all.mass + above_[t].mass, all.cells + above_[t].cells};
    return entropy_of(all);
  }

  std::pair<std::size_t, std::size_t> choose(Random& random) const {
    std::vector<std::size_t> order = live_;
    if (rule_ == MergeRule::kEntropy)
      std::ranges::stable_sort(order, {}, [&](std::size_t t) { return *entropy_of(above_[t]); });
    for (std::size_t i = 0; i < 2 && rule_ == MergeRule::kRandom; ++i)
      std::swap(order[i], order[i + random.below(order.size() - i)]);
    std::pair best(order[0], order[1]);
    for (const std::size_t a : rule_ == MergeRule::kKullbackLeibler ? live_ : std::vector<std::size_t>()) {
      for (const std::size_t b : live_) {
        if (a < b && divergences_[a][b] < divergences_[best.first][best.second]) best = {a, b};
      }
    }
    return best;
  }

  void merge(std::pair<std::size_t, std::size_t> pair) {
    const auto [kept, gone] = pair;
    masses_[kept] += masses_[gone];
    const auto share = static_cast<float>(ratio(masses_[gone], masses_[kept]));
    std::ranges::transform(phi_[kept], phi_[gone], phi_[kept].begin(),
                           [&](float p, float q) { return (1 - share) * p + share * q; });
    std::erase(live_, gone);
    describe(kept);
  }

 private:
  /// A topic's entries above uniform.
  struct Above {
    double mass = 0;
    double cells = 0;
  };

  [[nodiscard]] TopicValue entropy_of(Above above) const {
    return Entropies::of(above.mass, above.cells, phi_.columns(), size()).renyi;
  }

  void describe(std::size_t t) {
    above_[t] = {};
    for (const float p : phi_[t]) {
      if (p > ratio(1, phi_.columns())) above_[t] = {above_[t].mass + p, above_[t].cells + 1};
    }
    if (rule_ != MergeRule::kKullbackLeibler) return;
    std::ranges::transform(phi_[t], logs_[t].begin(), [](float p) { return std::log(std::max(p, 1e-12F)); });
    for (const std::size_t other : live_) {
      double sum = 0;
      for (std::size_t w = 0; w < phi_.columns(); ++w)
        sum += (phi_[t][w] - phi_[other][w]) * (logs_[t][w] - logs_[other][w]);
      divergences_[t][other] = divergences_[other][t] = sum;
    }
  }

  Matrix<float> phi_;
  Matrix<float> logs_;
  std::vector<double> masses_;
  MergeRule rule_;
  std::vector<std::size_t> live_;
  std::vector<Above> above_;
  Matrix<double> divergences_;
};

}  // namespace

Curve renormalize(MatrixView<const float> topics, std::vector<double> masses, MergeRule rule, std::uint64_t seed,
                  const Context& context) {
  Merger merger(topics, std::move(masses), rule);
  Random random(seed);
  Curve curve;
  for (; merger.size() >= 2; merger.merge(merger.choose(random))) {
    context.check();
    curve.push_back(merger.entropy());
  }
  std::ranges::reverse(curve);
  return curve;
}

}  // namespace topicsmith
