#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"
#include "topicsmith/store/descriptions.h"
#include "topicsmith/store/snapshot.h"

namespace topicsmith {

/// What the catalogue says of a model part, whose folder holds the dictionary and each level's Φ.
struct ModelDescription {
  PartId corpus = 0;
  std::uint64_t documents = 0;
  Weighting weighting;
  std::vector<Level> levels;  // without Φ
  ModelInfo info;
  std::string key;  // of a trial: it stands for all that the model was trained from
};

/// Writes the files of a model part.
void save_model(const Model& model, const std::filesystem::path& folder, const Context& context);

/// The current model, with the names that the user gave. Throws if there is none.
Model load_model(const Snapshot& snapshot);
Model load_model(const Snapshot& snapshot, const Part& part);

/// A model by its version, such as "3", or a trial of an experiment, such as "trial-12"; by default the current one.
const Part& find_model(const Snapshot& snapshot, const std::optional<std::string>& name = {});

/// A model as find_model names it, or the current one of another workspace.
Model load_named_model(const Snapshot& snapshot, const std::string& name);

/// False once the documents that the model was made for have been replaced. Appending keeps them.
bool is_for_current_documents(const Snapshot& snapshot, const Part& model);

}  // namespace topicsmith
