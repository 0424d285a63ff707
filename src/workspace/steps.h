#pragma once

#include <string>
#include <vector>

#include "topicsmith/workspace/build.h"
#include "topicsmith/workspace/change.h"

// The steps that the writing operations are made of. Each adds parts to a Change.
namespace topicsmith {

/// Returns notes for the user.
std::vector<std::string> import_step(Change& change, const ImportSettings& settings, const Context& context);

void train_step(Change& change, const TrainSettings& settings, const Context& context);

}  // namespace topicsmith
