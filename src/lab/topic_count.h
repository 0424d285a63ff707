#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "topicsmith/lab/count_advice.h"
#include "topicsmith/lab/recommendation.h"
#include "topicsmith/lab/renormalization.h"

namespace topicsmith {

/// FROM:TO:STEP, FROM:TO, or counts between commas.
std::vector<int> parse_grid(std::string_view text);

struct CountSettings {
  std::vector<int> grid;  // of subject topics, ascending; with none, it suits the corpus
  TrainSettings model;    // without topics
  int restarts = 3;
  bool completion = true;
  std::optional<MergeRule> renormalize;
  int subsamples = 0;  // for the stability analysis
  bool all = true;     // also judge the published criteria, which the four settings above are for
};

struct CountReport {
  std::vector<int> topics;
  std::uint64_t vocabulary = 0;   // the penalties and thresholds depend on it
  Recommendation recommendation;  // the criteria's, or without them the suggestions' range
  std::vector<Criterion> criteria;
  std::optional<Criterion> renormalization;  // at 2, 3, … topics
  CountAdvice advice;
};

/// The criteria all come from the same models. Each restart has its own seed and holds out another fifth of the
/// documents.
CountReport count_topics(const TrainingCorpus& training_corpus, const CountSettings& settings, const Context& context);

}  // namespace topicsmith
