#include "topicsmith/curation/inherited_links.h"

#include <algorithm>
#include <utility>

#include "topicsmith/measures/topic_shapes.h"
#include "topicsmith/model/hierarchy.h"

namespace topicsmith {
namespace {

constexpr std::size_t kLinkWords = 100;

using ParentWeights = std::map<std::string, double>;

/// p(a|t) among some topics of the level above: the θ of a text that is made of the child's top words.
ParentWeights fit_to_parents(std::vector<WeightedToken> words, const Level& above,
                             std::span<const std::size_t> candidates, const Context& context) {
  std::ranges::sort(words, {}, &WeightedToken::row);
  SparseMatrix text;
  for (const auto [row, weight] : words) text.add(row, weight);
  text.end_row();
  ThetaRules rules{Matrix<float>(1, above.topics.size())};
  for (const std::size_t a : candidates) rules.start[0][a] = 1 / static_cast<float>(candidates.size());
  // In full, since a shortlist would not keep to the candidates.
  Matrix<float> phi(words.size(), above.topics.size());
  PhiReader reader(above.phi);
  for (std::uint32_t i = 0; i < words.size(); ++i)
    std::ranges::copy(reader[std::exchange(text.columns[i], i)], phi[i].begin());
  const Mixtures fitted = fit_theta({0, without_transactions(std::move(text))}, phi, rules, context);
  ParentWeights weights;
  for (const std::size_t a : candidates) weights[above.topics[a].id] = fitted.theta[0][a];
  return weights;
}

std::vector<Parent> as_parents(const ParentWeights& weights) {
  std::vector<Parent> all;
  for (const auto& [id, weight] : weights) all.push_back({id, weight});
  return strong_parents(std::move(all));
}

std::vector<std::size_t> heirs_of(const std::multimap<std::string, std::size_t>& heirs, const std::string& id) {
  std::vector<std::size_t> places;
  for (auto [heir, end] = heirs.equal_range(id); heir != end; ++heir) places.push_back(heir->second);
  return places;
}

void give_parents(const Level& above, Level& level, Range words, std::span<const Draft> before,
                  const std::multimap<std::string, std::size_t>& heirs, const Context& context) {
  std::map<std::size_t, ParentWeights> merged;
  for (const Draft& old : before) {
    const std::vector<std::size_t> places = heirs_of(heirs, old.id);
    if (places.size() == 1) {
      for (const auto& [id, weight] : old.parents) merged[places[0]][id] += old.mass * weight;
    } else if (!places.empty()) {
      const auto tops = top_tokens(level.phi, words, kLinkWords);
      for (const std::size_t t : places)
        level.topics[t].parents = as_parents(fit_to_parents(tops[t], above, live_subject_places(above), context));
    }
  }
  for (const auto& [t, weights] : merged) level.topics[t].parents = as_parents(weights);
}

void pass_on_children(const Level& level, Level& below, Range words,
                      const std::multimap<std::string, std::size_t>& heirs, const Context& context) {
  const auto tops = top_tokens(below.phi, words, kLinkWords);
  const auto is_replaced = [&](const Parent& parent) { return heirs.contains(parent.id); };
  for (std::size_t t = 0; t < below.topics.size(); ++t) {
    Topic& child = below.topics[t];
    if (std::ranges::none_of(child.parents, is_replaced)) continue;
    ParentWeights weights;
    for (const Parent& parent : child.parents) {
      const ParentWeights parts = is_replaced(parent)
                                      ? fit_to_parents(tops[t], level, heirs_of(heirs, parent.id), context)
                                      : ParentWeights{{parent.id, 1}};
      for (const auto& [id, part] : parts) weights[id] += parent.weight * part;
    }
    child.parents = as_parents(weights);
  }
}

}  // namespace

void inherit_links(Model& model, std::size_t level, std::span<const Draft> before,
                   const std::multimap<std::string, std::size_t>& heirs, const Context& context) {
  if (heirs.empty()) return;
  std::vector<Level>& levels = model.levels;
  const Range words = model.dictionary.rows(0);
  if (level > 0) give_parents(levels[level - 1], levels[level], words, before, heirs, context);
  if (level + 1 < levels.size()) pass_on_children(levels[level], levels[level + 1], words, heirs, context);
}

}  // namespace topicsmith
