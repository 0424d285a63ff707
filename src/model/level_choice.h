#pragma once

#include <string>
#include <vector>

#include "topicsmith/model/settings.h"

namespace topicsmith {

/// The topics of each level, where none were asked for.
struct LevelChoice {
  std::vector<int> topics;
  std::string note;  // why, for the user
};

/// By the number of documents and the groups that they fall into; see docs/models.md. `neighbours` gives the graph of
/// the spectral start, and is called only if training would make such a start anyway.
LevelChoice choose_levels(const TrainSettings& settings, std::uint64_t documents,
                          FunctionRef<const SparseMatrix&()> neighbours, const Context& context);

}  // namespace topicsmith
