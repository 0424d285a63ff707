#pragma once

#include <optional>

#include "topicsmith/analysis/layout.h"
#include "topicsmith/analysis/map/document_space.h"

namespace topicsmith {

/// A place for each document, near its nearest in the space; see docs/topics.md. `kept` is empty or by document. Those
/// that have a place in it stay there, and the others go among them.
std::vector<Place> lay_out_documents(const DocumentSpace& space, std::span<const std::optional<Place>> kept,
                                     const Context& context);

}  // namespace topicsmith
