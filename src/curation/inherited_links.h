#pragma once

#include <map>

#include "topicsmith/curation/draft.h"

namespace topicsmith {

/// Ties the topics that a merge or a split has made to the levels around theirs, and leaves all other links as they
/// are. A merged topic has its predecessors' parents and children. The parts of a split one get their parents by their
/// top words, and share out its children by theirs. `heirs` are as in Editor, and `before` the level's topics as they
/// were.
void inherit_links(Model& model, std::size_t level, std::span<const Draft> before,
                   const std::multimap<std::string, std::size_t>& heirs, const Context& context);

}  // namespace topicsmith
