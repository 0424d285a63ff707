#pragma once

#include <span>
#include <vector>

#include "topicsmith/formats/options.h"
#include "topicsmith/search/searcher.h"
#include "topicsmith/workspace/streamed.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

SearchResult search(const Workspace& workspace, const SearchRequest& request, const SearchSettings& settings = {},
                    const Context& context = {});

/// Each record as a query. They are searched in parallel, and the results come in order.
void search_each(const Workspace& workspace, std::span<const Record> queries, const SearchSettings& settings,
                 FunctionRef<void(const SearchResult&)> on_result, const Context& context = {});

/// Queries in any format that documents may have. Fields that are modalities of the corpus are read too. `notes`
/// gets what was assumed from how the workspace's documents were read.
std::vector<Record> read_queries(const Workspace& workspace, InputOptions input, const Context& context = {},
                                 std::vector<std::string>* notes = nullptr);

struct SearchResults {
  Streamed<SearchResult> queries;
};

}  // namespace topicsmith
