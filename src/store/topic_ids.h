#pragma once

#include "topicsmith/store/change.h"
#include "topicsmith/store/descriptions.h"

namespace topicsmith {

struct Model;

/// For a model that has just been trained, before it is stored. Its topics that the workspace's last model had too keep
/// their ids and names, and the others get ids that were never used. Returns notes, of which a first model has none.
std::vector<std::string> keep_topic_ids(const Change& change, Model& model, ModelInfo& info, const Context& context);

}  // namespace topicsmith
