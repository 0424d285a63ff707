#pragma once

#include <optional>
#include <vector>

#include "topicsmith/model/model.h"
#include "topicsmith/model/settings.h"
#include "topicsmith/store/change.h"
#include "topicsmith/store/descriptions.h"

namespace topicsmith {

/// What the catalogue says of a model part, whose folder holds its boilerplate and landmarks.
struct ModelDescription {
  PartId corpus = 0;
  std::uint64_t documents = 0;
  Weighting weighting;
  std::vector<Level> levels;  // without Φ
  ModelInfo info;
  std::string key;  // of a trial: it stands for all that the model was trained from

  // The parts that hold these. In formats 1 and 2 the model's own folder does.
  std::optional<PartId> tokens;
  std::vector<PartId> phis;  // by level
};

/// Stores those of a model's tokens and levels that the workspace lacks, and notes the parts of all in `about`.
void store_matrices(Change& change, const Model& model, ModelDescription& about, const Context& context);
/// Writes the files of the model's own part.
void save_weighting(const Weighting& weighting, const std::filesystem::path& folder);

/// Adds a version, a trial or topics, made for the current corpus.
PartId store_model(Change& change, const TypedPartKind<ModelDescription>& kind, const Model& model, ModelInfo info,
                   std::string key, const Context& context);

/// A model by its version, such as "3", or a trial of an experiment, such as "trial-12"; by default the current one.
const Part& find_model(const Snapshot& snapshot, const std::optional<std::string>& name = {});

/// Of a model as find_model names it. It reads no file.
ModelInfo model_info(const Snapshot& snapshot, const std::optional<std::string>& name = {});

/// A model as find_model names it, with the names that the user gave its topics. Whatever shows a topic's name gets the
/// model from here.
Model load_model(const Snapshot& snapshot, const std::optional<std::string>& name = {});
/// The current one, and also what model_info() gives: the row that has both is slow to parse.
Model load_model(const Snapshot& snapshot, ModelInfo& info);

/// The same, or the current model of the workspace at that path.
Model load_model_or_workspace(const Snapshot& snapshot, const std::string& name);

/// With the machine's names alone, as it must be to be stored again: a person's name is kept only in its mark.
Model load_model_as_stored(const Snapshot& snapshot, const Part& part);

/// False once the documents that the model was made for have been replaced. Appending keeps them.
bool is_for_current_documents(const Snapshot& snapshot, const Part& model);

}  // namespace topicsmith
