#pragma once

#include "topicsmith/store/stored_corpus.h"
#include "topicsmith/store/stored_experiments.h"

namespace topicsmith {

/// Runs a recipe, and commits each trial as soon as it is trained. One that the workspace has is not trained again.
/// The report lacks the recipe's name and the version.
ExperimentReport run_trials(Change& change, const StoredCorpus& corpus, const Recipe& recipe, const Context& context);

}  // namespace topicsmith
