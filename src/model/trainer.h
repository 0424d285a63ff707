#pragma once

#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

struct TrainedLevel {
  Level level;
  std::vector<double> perplexities;  // of the training documents, before each pass's M-step
};

TrainedLevel train_level(const Collection& collection, const Dictionary& dictionary, const TrainSettings& settings,
                         const Context& context);

}  // namespace topicsmith
