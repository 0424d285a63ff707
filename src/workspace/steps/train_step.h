#pragma once

#include "topicsmith/model/settings.h"
#include "topicsmith/store/change.h"

namespace topicsmith {

/// Returns notes for the user.
std::vector<std::string> train_step(Change& change, TrainSettings settings, const Context& context);

}  // namespace topicsmith
