#pragma once

#include "topicsmith/model/settings.h"
#include "topicsmith/store/json_struct.h"

namespace topicsmith {

// Training settings have one JSON form, for the catalogue, for `info` and, through TOML, for users' files.

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define TOPICSMITH_NO_FIELDS(Type)                              \
  inline void to_json(Json& /*json*/, const Type& /*value*/) {} \
  inline void from_json(const Json& /*json*/, Type& /*value*/) {}

// NOLINTEND(bugprone-macro-parentheses)

TOPICSMITH_JSON(Amount, value, is_share)
TOPICSMITH_JSON(ModalityChoice, name, weight)
TOPICSMITH_JSON(Edge, from, to, weight)
TOPICSMITH_JSON(SmoothPhi, power, by_frequency)
TOPICSMITH_JSON(SmoothTheta, power, by_length, documents, multipliers)
TOPICSMITH_JSON(Decorrelation, pairs)
TOPICSMITH_JSON(LabelRegularization, by_frequency)
TOPICSMITH_JSON(SpecifiedSparsity, keep, mass, per_token)
TOPICSMITH_JSON(NetPlsa, edges, mirrored, vertex_weights)
TOPICSMITH_JSON(SmoothPtdw, window, threshold, product)
TOPICSMITH_JSON(TopicSegmentation, window, threshold)
TOPICSMITH_JSON(BackgroundShare, share)
TOPICSMITH_NO_FIELDS(ImproveCoherence)
TOPICSMITH_NO_FIELDS(Biterms)
TOPICSMITH_NO_FIELDS(TopicSelection)
TOPICSMITH_NO_FIELDS(SmoothTime)
TOPICSMITH_NO_FIELDS(HierarchySparsing)

#define TOPICSMITH_SPEC_FIELDS(action)                                                                               \
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(action, absolute, topics, modalities, level, gamma, sparsity, alpha_iter, \
                                           from, until, ramp, factors))

inline void to_json(Json& json, const RegularizerSpec& value) {
  json["name"] = value.name();
  json["tau"] = value.tau;
  TOPICSMITH_SPEC_FIELDS(TOPICSMITH_WRITE_FIELD)
  std::visit([&](const auto& kind) { to_json(json, kind); }, value.kind);
}

inline void from_json(const Json& json, RegularizerSpec& value) {
  std::string name;
  double tau = 1;
  read_field(json, "name", name);
  read_field(json, "tau", tau);
  value = RegularizerSpec::named(name, tau);
  TOPICSMITH_SPEC_FIELDS(TOPICSMITH_READ_FIELD)
  std::visit([&](auto& kind) { from_json(json, kind); }, value.kind);
}

inline void to_json(Json& json, ModelKind value) { json = name_of(value); }
inline void from_json(const Json& json, ModelKind& value) { value = parse_model_kind(json.get<std::string>()); }
inline void to_json(Json& json, StartKind value) { json = name_of(value); }
inline void from_json(const Json& json, StartKind& value) { value = parse_start_kind(json.get<std::string>()); }

TOPICSMITH_JSON(SeededTopic, name, words, level)
TOPICSMITH_JSON(OnlineSettings, batch, tau0, kappa)
TOPICSMITH_JSON(TrainSettings, model, topics, background, passes, doc_passes, seed, start, online, modalities,
                transaction_weights, damp_counts, regularizers, seeded_topics, parent_weight, alpha, beta, alternate,
                dense)

}  // namespace topicsmith
