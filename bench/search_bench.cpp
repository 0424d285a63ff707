// Times a method's queries on one thread: topicsmith_search_bench WORKSPACE QUERIES METHOD
// It prints a line for each query, of its seconds and its ten hits. A first round warms the caches.

#include <fmt/core.h>

#include <iostream>

#include "topicsmith/workspace/search.h"

int main(int argc, char** argv) try {
  using namespace topicsmith;
  if (argc != 4) return 2;
  const Workspace workspace(argv[1]);
  const std::vector<Record> queries = read_queries(workspace, {{argv[2]}});
  const SearchSettings settings{.method = parse_search_method(argv[3]), .explain = false};
  with_threads(1, [&] {
    search_each(workspace, queries, settings, [](const SearchResult& /*result*/) {});
    search_each(workspace, queries, settings, [](const SearchResult& result) {
      fmt::print("{}", result.seconds);
      for (const Hit& hit : result.hits) fmt::print(" {}", hit.id);
      fmt::print("\n");
    });
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
