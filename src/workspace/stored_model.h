#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"
#include "topicsmith/workspace/reports.h"
#include "topicsmith/workspace/snapshot.h"

namespace topicsmith {

/// What the catalogue says of a model part, whose folder holds the dictionary and each level's Φ.
struct ModelDescription {
  PartId corpus = 0;
  std::uint64_t documents = 0;
  Weighting weighting;
  std::vector<Level> levels;  // without Φ
  ModelInfo info;
};

/// Writes the files of a model part.
void save_model(const Model& model, const std::filesystem::path& folder, const Context& context);

/// The current model. Throws if there is none.
Model load_model(const Snapshot& snapshot);

}  // namespace topicsmith
