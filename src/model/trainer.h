#pragma once

#include <vector>

#include "topicsmith/model/level_trainer.h"

namespace topicsmith {

/// Trains every level, from the top, and names the topics. `analyzer` reads the seed words. Co-occurrences that
/// have no rows are counted here, if a regulariser needs them.
std::vector<TrainedLevel> train_levels(const Collection& collection, const TrainSettings& settings,
                                       const AnalyzerSettings& analyzer, SparseMatrix cooccurrences,
                                       const Context& context);

/// Throws unless the machine has the memory for a model of this size.
void check_memory(std::size_t terms, std::size_t topics);

}  // namespace topicsmith
