#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/collection.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// How to train one level, with nothing left unset.
struct LevelPlan {
  std::vector<Topic> topics;  // subjects first
  std::size_t subjects = 0;
  std::vector<RegularizerSpec> regularizers;  // the user's and the model's own
  std::vector<SeededTopic> seeded_topics;     // they take the first topics
  StartKind start = StartKind::kRandom;
  std::uint64_t seed = 0;
  std::optional<int> passes;  // none means until the perplexity settles
  int doc_passes = 0;
  bool thetaless = false;
  bool alternate = false;
  std::optional<OnlineSettings> online;
  double parent_weight = 0;
};

/// The levels when none are asked for: about a hundred documents or more for each of the finest topics, and five times
/// fewer topics at each level above.
std::vector<int> default_levels(std::uint64_t documents);

/// The weight of a modality that is not the main one and was given none.
Amount default_modality_weight(ModelKind model, std::string_view modality);

std::size_t online_batch(const OnlineSettings& online, std::uint64_t documents);

/// Online EM needs small blocks to make its batches of.
BlockLimits block_limits(const TrainSettings& settings, std::uint64_t documents);

/// Turns the kind of model into settings of the one engine.
std::vector<LevelPlan> plan_levels(const TrainSettings& settings, const Dictionary& dictionary,
                                   std::uint64_t documents);

}  // namespace topicsmith
