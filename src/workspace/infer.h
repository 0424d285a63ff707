#pragma once

#include <optional>
#include <string>
#include <vector>

#include "topicsmith/formats/input.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct InferSettings {
  InputOptions input;  // fields that the model was trained on are read without being named
  std::optional<int> level;
  std::optional<std::string> predict;  // a modality to guess; the documents' own tokens of it are hidden
  std::size_t predictions = 5;
  bool segments = false;
};

/// Streams the topics of new documents, one result for each, in input order. Returns notes on the input.
std::vector<std::string> infer(const Workspace& workspace, const InferSettings& settings,
                               FunctionRef<void(const InferredDocument&)> on_document, const Context& context = {});

}  // namespace topicsmith
