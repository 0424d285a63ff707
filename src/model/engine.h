#pragma once

#include <string_view>
#include <vector>

#include "topicsmith/model/checkpoints.h"
#include "topicsmith/model/starts/starter.h"

namespace topicsmith {

struct TrainedLevel {
  Level level;
  std::vector<double> perplexities;  // of the training documents, during each pass
  bool converged = false;
  double unexplained = 0;  // the share of the tokens that had p(w|d) = 0 in the last pass
  std::vector<SeedSupport> seeds;
  int resumed = 0;  // passes that came from a checkpoint
};

/// What one level is trained with, beside its plan.
struct LevelInputs {
  const Collection& collection;
  TrainingFacts facts;
  Starter& starter;
  const Seeds& seeds;
  const Level* parents;    // the level above, if there is one
  std::string_view stage;  // for the progress
  Checkpoints* checkpoints = nullptr;
  std::size_t level = 0;  // its number among the checkpoints
};

/// Regularised EM, offline or online, over a dense or a sparse store of rows. It runs the plan's passes, or else passes
/// until the perplexity settles.
TrainedLevel run_em(LevelPlan plan, const LevelInputs& inputs, const Context& context);

}  // namespace topicsmith
