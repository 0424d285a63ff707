#pragma once

#include "topicsmith/model/setting_options.h"
#include "topicsmith/store/json_struct.h"

// Training settings have one JSON form, for the catalogue and for `info`.
namespace topicsmith {

TOPICSMITH_MEMBERS(Amount, value, is_share)
TOPICSMITH_MEMBERS(ModalityChoice, name, weight)
TOPICSMITH_MEMBERS(SeededTopic, name, words, level)
TOPICSMITH_MEMBERS(OnlineSettings, batch, tau0, kappa)

TOPICSMITH_MEMBERS(Edge, from, to, weight)
TOPICSMITH_MEMBERS(SmoothPhi, power, by_frequency)
TOPICSMITH_MEMBERS(SmoothTheta, power, by_length, documents, multipliers)
TOPICSMITH_MEMBERS(Decorrelation, pairs)
TOPICSMITH_MEMBERS(LabelRegularization, by_frequency)
TOPICSMITH_MEMBERS(SpecifiedSparsity, keep, mass, per_token)
TOPICSMITH_MEMBERS(NetPlsa, edges, mirrored, vertex_weights)
TOPICSMITH_MEMBERS(SmoothPtdw, window, threshold, product)
TOPICSMITH_MEMBERS(TopicSegmentation, window, threshold)
TOPICSMITH_MEMBERS(BackgroundShare, share)
TOPICSMITH_MEMBERS(OneTopic, length)

/// Those of any regulariser but its name and τ, and then those of its kind.
void for_each_setting(MaybeConst<RegularizerSpec> auto& value, auto&& visit) {
  TOPICSMITH_VISIT_EACH(absolute, topics, modalities, level, gamma, sparsity, alpha_iter, from, until, ramp, factors)
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (HasMembers<Kind>) for_each_member(kind, visit);
      },
      value.kind);
}

inline void to_json(Json& json, const RegularizerSpec& value) {
  json = {{"name", value.name()}, {"tau", value.tau}};
  for_each_setting(value, [&](const char* name, const auto& member) { json[name] = member; });
}

inline void from_json(const Json& json, RegularizerSpec& value) {
  std::string kind;
  double tau = 1;
  read_member(json, "name", kind);
  read_member(json, "tau", tau);
  value = RegularizerSpec::named(kind, tau);
  for_each_setting(value, [&](const char* name, auto& member) { read_member(json, name, member); });
}

constexpr const char* type_name(const TrainSettings* /*any*/) { return "TrainSettings"; }

void for_each_member(MaybeConst<TrainSettings> auto& value, auto&& visit) {
  const auto add = [&](const char* name, auto& member, const char* /*help*/, const OptionRules& /*rules*/ = {}) {
    visit(name, member);
  };
  declare_model_settings(add, value);
}

}  // namespace topicsmith
