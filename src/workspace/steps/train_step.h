#pragma once

#include "topicsmith/model/settings.h"
#include "topicsmith/store/change.h"

namespace topicsmith {

/// Returns how many passes it took from a checkpoint.
int train_step(Change& change, TrainSettings settings, const Context& context);

}  // namespace topicsmith
