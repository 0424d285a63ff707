#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/lab/recipe.h"

namespace topicsmith {

struct Trial {
  std::int64_t id = 0;  // 0 if it failed
  std::optional<std::int64_t> parent;
  std::string stage;
  std::map<std::string, double> values;  // of the stage's knobs
  std::map<std::string, std::optional<double>> scores;
  bool selected = false;
  std::optional<std::string> failure;
};

/// Trains and scores the models of an experiment. The same call must give the same model, whenever it is made.
class TrialRunner {
 public:
  TrialRunner() = default;
  TrialRunner(const TrialRunner&) = delete;
  TrialRunner& operator=(const TrialRunner&) = delete;
  virtual ~TrialRunner() = default;

  /// Trains on from a trial, or from the start, and returns the new one's id. Only a trial that is to be kept lasts
  /// beyond the next call.
  virtual std::int64_t train(const TrainSettings& settings, std::optional<std::int64_t> from, bool keep) = 0;
  virtual std::optional<double> score(std::int64_t trial, std::string_view measure) = 0;
};

struct ExperimentResult {
  std::vector<Trial> trials;  // in the order of their training
  std::int64_t best = 0;
};

/// Each stage trains on from every model that the last one selected. Trials that change the topics, the seed or a
/// modality's weight start anew, with the regularisers so far.
ExperimentResult run_experiment(const Recipe& recipe, TrialRunner& runner, const Context& context);

}  // namespace topicsmith
