// Times a method's queries on one thread: topicsmith_search_bench WORKSPACE QUERIES METHOD [VECTORS.npy [CONDITION]]
// It prints a line for each query, of its seconds and its ten hits. The time is a whole call's, after a round
// that warms the caches. With the queries' vectors it gives passages and reasons too.

#include <fmt/core.h>

#include <chrono>
#include <iostream>

#include "topicsmith/workspace/search.h"

int main(int argc, char** argv) try {
  using namespace topicsmith;
  if (argc < 4 || argc > 6) return 2;
  const Workspace workspace(argv[1]);
  std::vector<Record> queries = read_queries(workspace, {{argv[2]}});
  SearchSettings settings{.method = parse_choice<SearchMethod>(argv[3]), .explain = argc > 4};
  if (argc > 4) {
    const auto table = GivenVectors{.file = argv[4]}.open_table({});
    for (std::size_t i = 0; i < std::min(queries.size(), table->rows()); ++i) queries[i].vectors = table->vectors(i, 0);
  }
  if (argc > 5) settings.conditions.push_back(Condition::parse(argv[5]));
  with_threads(1, [&] {
    search_each(workspace, queries, settings, [](const SearchResult& /*result*/) {});
    for (const Record& query : queries) {
      const auto start = std::chrono::steady_clock::now();
      const SearchResult result = search(workspace, {query}, settings);
      const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
      fmt::print("{}", whole.count());
      for (const Hit& hit : result.hits) fmt::print(" {}", hit.id);
      fmt::print("\n");
    }
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
