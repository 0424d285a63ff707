#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/lab/recommendation.h"
#include "topicsmith/lab/renormalization.h"
#include "topicsmith/lab/scoring_trainer.h"

namespace topicsmith {

/// FROM:TO:STEP, FROM:TO, or counts between commas.
std::vector<int> parse_grid(std::string_view text);

struct CountSettings {
  std::vector<int> grid;  // of subject topics, ascending
  TrainSettings model;    // without topics
  int restarts = 3;
  bool completion = true;
  std::optional<MergeRule> renormalize;
  int subsamples = 0;  // for the stability analysis
};

struct CountReport {
  std::vector<int> topics;
  std::uint64_t vocabulary = 0;  // the penalties and thresholds depend on it
  Recommendation recommendation;
  std::vector<Criterion> criteria;
  std::optional<Criterion> renormalization;  // at 2, 3, … topics
};

/// Each restart has its own seed and holds out another fifth of the documents. All criteria come from the same models.
CountReport count_topics(const TrainingCorpus& training_corpus, const CountSettings& settings, const Context& context);

}  // namespace topicsmith
