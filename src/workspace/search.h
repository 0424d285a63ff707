#pragma once

#include <string_view>

#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

struct SearchSettings {
  std::size_t hits = 10;
  std::optional<int> level;
};

/// The documents whose topics are closest to the text's.
SearchResult search_text(const Workspace& workspace, std::string_view text, const SearchSettings& settings = {},
                         const Context& context = {});

/// The same for a document of the corpus, which is left out of its own hits.
SearchResult search_document(const Workspace& workspace, std::string_view id, const SearchSettings& settings = {},
                             const Context& context = {});

}  // namespace topicsmith
