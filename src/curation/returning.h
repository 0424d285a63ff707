#pragma once

#include <map>
#include <string>
#include <vector>

#include "topicsmith/model/model.h"

namespace topicsmith {

/// What a new model's subject topics are to those of an earlier one, by their ids.
struct Returns {
  std::map<std::string, std::string> ids;  // by those that it was trained with
  std::size_t back = 0;
  std::vector<std::string> found;
  std::vector<std::string> lost;
  std::vector<std::string> reused;  // of the found, those with an earlier topic's id
};

/// Gives each topic of a model that has just been trained the id, the name and the bans of the earlier topic that it
/// still is, and the others ids after t`last_topic`. Topics stay in their places. One that `regularizers` name keeps
/// its id, since the settings must mean the same to an edit as to the next training. `earlier` may have no levels.
Returns recognize_returns(const Model& earlier, std::span<const RegularizerSpec> regularizers, std::uint64_t last_topic,
                          Model& model, const Context& context);

}  // namespace topicsmith
