#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/formats/options.h"
#include "topicsmith/workspace/conditions.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

enum class SearchMethod : std::uint8_t { kAuto, kTopics, kCascade, kBm25, kTfIdf };

SearchMethod parse_search_method(std::string_view name);
std::string_view name_of(SearchMethod method);

struct SearchSettings {
  std::size_t hits = 10;
  SearchMethod method = SearchMethod::kAuto;
  std::optional<int> level;               // that topics and cascade rank by, and that reasons name
  std::optional<Similarity> measure;      // topics
  std::optional<double> threshold;        // cascade
  std::optional<std::size_t> candidates;  // cascade: the fewest to keep; by default ten for each hit
  bool use_topics = true;                 // auto
  std::vector<Condition> conditions;
  bool explain = true;           // otherwise a hit is only an id and a score
  bool count_duplicates = true;  // otherwise near-duplicates come on top of `hits`
};

/// Its parts are combined. The documents that it names are never hits.
struct SearchRequest {
  std::optional<Record> text;
  std::vector<std::string> documents;
  std::vector<std::string> topics;
  std::vector<std::string> relevant;  // documents that a person has marked
  std::vector<std::string> irrelevant;
};

/// A query of prose, with tokens such as {"tags", "space"}.
Record query_record(std::string text, std::span<const std::pair<std::string, std::string>> tokens = {});

SearchResult search(const Workspace& workspace, const SearchRequest& request, const SearchSettings& settings = {},
                    const Context& context = {});

/// Each record as a query. They are searched in parallel, and the results come in order.
void search_each(const Workspace& workspace, std::span<const Record> queries, const SearchSettings& settings,
                 FunctionRef<void(const SearchResult&)> on_result, const Context& context = {});

/// Queries in any format that documents may have. Fields that are modalities of the corpus are read too.
std::vector<Record> read_queries(const Workspace& workspace, InputOptions input, const Context& context = {});

}  // namespace topicsmith
