#include "topicsmith/model/regularizer.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/algebra.h"

namespace topicsmith {

double added_share(double g) {
  if (g >= 1) throw UsageError("a relative smoothing strength is a share, so it must be below 1; or add `absolute`");
  return g / (1 - g);
}

void require_parameter(bool condition, std::string_view regularizer, std::string_view rule) {
  if (!condition) throw UsageError(fmt::format("{} {}", regularizer, rule));
}

double background_share(std::span<const float> p, std::span<const Topic> topics) {
  double share = 0;
  for (std::size_t t = 0; t < p.size(); ++t) share += topics[t].background ? p[t] : 0;
  return share;
}

void move_towards(std::span<float> p, std::span<const float> target, double weight, const Scope& scope) {
  const double target_mass = dot(target, scope.chosen);
  if (target_mass == 0) return;
  const double factor = dot(p, scope.chosen) / target_mass;
  for (std::size_t t = 0; t < p.size(); ++t) {
    p[t] += static_cast<float>(scope.chosen[t] * weight * (factor * target[t] - p[t]));
  }
}

double Scope::mean_length() const { return ratio(facts.dictionary.total_mass(), facts.documents); }

std::size_t Scope::topic_index(const std::string& id) const {
  const auto found = std::ranges::find(topics, id, &Topic::id);
  if (found == topics.end()) {
    throw UsageError(fmt::format("there is no topic {} here; the topics are {} to {}", quote(id), topics.front().id,
                                 topics.back().id));
  }
  return static_cast<std::size_t>(found - topics.begin());
}

ModalityId Scope::only_modality(std::string_view regularizer) const {
  require_parameter(std::ranges::count(modalities, true) == 1, regularizer,
                    "needs exactly one modality; name one of " + join(facts.dictionary.tokens().modalities()));
  return static_cast<ModalityId>(std::ranges::find(modalities, true) - modalities.begin());
}

}  // namespace topicsmith
