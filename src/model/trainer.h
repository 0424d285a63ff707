#pragma once

#include <vector>

#include "topicsmith/model/level_trainer.h"

namespace topicsmith {

/// Trains every level, from the top, and names the topics. `analyzer` reads the seed words.
std::vector<TrainedLevel> train_levels(const Collection& collection, const TrainSettings& settings,
                                       const AnalyzerSettings& analyzer, const Context& context);

}  // namespace topicsmith
