#include "topicsmith/model/model.h"

#include <algorithm>

#include "topicsmith/model/regularization.h"

namespace topicsmith {

std::vector<float> uniform_theta(std::span<const Topic> topics) {
  const auto share = static_cast<float>(ratio(1, std::ranges::count(topics, false, &Topic::dead)));
  std::vector<float> theta;
  for (const Topic& topic : topics) theta.push_back(topic.dead ? 0 : share);
  return theta;
}

std::size_t largest_subject(std::span<const float> theta, std::span<const Topic> topics) {
  std::size_t best = 0;  // subject topics come first
  for (std::size_t t = 1; t < topics.size(); ++t) {
    if (!topics[t].background && theta[t] > theta[best]) best = t;
  }
  return best;
}

ThetaRules inference_rules(const Model& model, const Level& level) {
  const Regularization regularization(level.theta_regularizers, model.dictionary, level.topics, model.documents);
  return {uniform_theta(level.topics), level.doc_passes, regularization.theta_hook()};
}

std::vector<std::vector<WeightedToken>> top_tokens(MatrixView<const float> phi, Range rows, std::size_t count) {
  const auto better = [](const WeightedToken& a, const WeightedToken& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.row < b.row;
  };
  std::vector<std::vector<WeightedToken>> tops(phi.columns);  // heaps with the weakest on top
  std::vector<float> floors(phi.columns);
  for (std::size_t row = rows.begin; row < rows.end && count > 0; ++row) {
    for (std::size_t t = 0; t < phi.columns; ++t) {
      if (phi[row][t] <= floors[t]) continue;
      std::vector<WeightedToken>& top = tops[t];
      if (top.size() == count) {
        std::ranges::pop_heap(top, better);
        top.pop_back();
      }
      top.push_back({static_cast<TokenId>(row), phi[row][t]});
      std::ranges::push_heap(top, better);
      if (top.size() == count) floors[t] = top.front().weight;
    }
  }
  for (auto& top : tops) std::ranges::sort_heap(top, better);
  return tops;
}

}  // namespace topicsmith
