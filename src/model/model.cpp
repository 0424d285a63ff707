#include "topicsmith/model/model.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/regularization.h"

namespace topicsmith {

namespace {

bool better(const WeightedToken& a, const WeightedToken& b) {
  return a.weight != b.weight ? a.weight > b.weight : a.row < b.row;
}

}  // namespace

TopicPlace find_topic(const Model& model, std::string_view id) {
  for (std::size_t level = 0; level < model.levels.size(); ++level) {
    const std::vector<Topic>& topics = model.levels[level].topics;
    const auto found = std::ranges::find(topics, id, &Topic::id);
    if (found != topics.end()) return {level, static_cast<std::size_t>(found - topics.begin())};
  }
  throw UsageError("there is no topic " + quote(id) + "; `topics` lists their ids");
}

Matrix<float> uniform_theta(std::span<const Topic> topics) {
  const auto share = static_cast<float>(ratio(1, std::ranges::count(topics, false, &Topic::dead)));
  Matrix<float> theta(1, topics.size());
  std::ranges::transform(topics, theta[0].begin(), [&](const Topic& topic) { return topic.dead ? 0 : share; });
  return theta;
}

std::vector<float> topic_given_token(std::span<const float> phi_w, std::span<const Topic> topics) {
  std::vector<float> shares(topics.size());
  for (std::size_t t = 0; t < topics.size(); ++t) shares[t] = static_cast<float>(phi_w[t] * topics[t].mass);
  normalize(shares);
  return shares;
}

std::vector<float> subject_theta(std::span<const float> theta, std::span<const Topic> topics) {
  std::vector<float> shares;
  for (std::size_t t = 0; t < theta.size(); ++t) shares.push_back(topics[t].background ? 0 : theta[t]);
  if (normalize(shares) == 0) shares.assign(theta.begin(), theta.end());
  return shares;
}

std::size_t largest_subject(std::span<const float> theta, std::span<const Topic> topics) {
  std::size_t best = 0;  // subject topics come first
  for (std::size_t t = 1; t < topics.size(); ++t) {
    if (!topics[t].background && theta[t] > theta[best]) best = t;
  }
  return best;
}

ThetaRules inference_rules(const Model& model, const Level& level) {
  const Regularization regularization(level.theta_regularizers, {model.dictionary, model.documents}, level.topics);
  return {uniform_theta(level.topics), level.doc_passes, regularization.theta_hook(), 0, subject_count(level.topics)};
}

void count_masses(const Collection& collection, const Model& model, Level& level, const Context& context) {
  const ThetaRules rules = inference_rules(model, level);
  for (Topic& topic : level.topics) topic.mass *= 1e-9;
  collection.for_each_block(context, [&](const Block& block) {
    const Mixtures mixtures = fit_theta(block, level.phi, rules, context);
    for (std::size_t row = 0; row < block.size(); ++row) {
      for (std::size_t t = 0; t < level.topics.size(); ++t)
        level.topics[t].mass += mixtures.theta[row][t] * mixtures.fits[row].explained;
    }
  });
}

std::vector<std::vector<WeightedToken>> top_tokens(const Phi& phi, Range rows, std::size_t count) {
  std::vector<std::vector<WeightedToken>> tops(phi.columns);  // heaps with the weakest on top
  std::vector<float> floors(phi.columns);
  PhiReader reader(phi);
  for (std::size_t row = rows.begin; row < rows.end && count > 0; ++row) {
    const std::span<const float> weights = reader[row];
    for (std::size_t t = 0; t < phi.columns; ++t) {
      if (weights[t] <= floors[t]) continue;
      std::vector<WeightedToken>& top = tops[t];
      if (top.size() == count) {
        std::ranges::pop_heap(top, better);
        top.pop_back();
      }
      top.push_back({static_cast<TokenId>(row), weights[t]});
      std::ranges::push_heap(top, better);
      if (top.size() == count) floors[t] = top.front().weight;
    }
  }
  for (auto& top : tops) std::ranges::sort_heap(top, better);
  return tops;
}

std::vector<WeightedToken> likeliest_tokens(const Phi& phi, std::span<const float> theta, Range rows,
                                            std::size_t count) {
  std::vector<WeightedToken> tokens;
  PhiReader reader(phi);
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    if (const auto p = static_cast<float>(dot(reader[row], theta)); p > 0) {
      tokens.push_back({static_cast<TokenId>(row), p});
    }
  }
  const auto end = tokens.begin() + static_cast<std::ptrdiff_t>(std::min(count, tokens.size()));
  std::ranges::partial_sort(tokens, end, better);
  return {tokens.begin(), end};
}

}  // namespace topicsmith
