// Times typed queries on one thread: topicsmith_typed_bench WORKSPACE QUERIES
// A line of QUERIES is a query, a tab and a condition. It prints a line for each, of the seconds of a call for ten ids,
// the seconds of one with reasons and a map, and the ids. A first round warms the caches.

#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <iostream>

#include "topicsmith/workspace/search.h"

int main(int argc, char** argv) try {
  using namespace topicsmith;
  if (argc != 3) return 2;
  const Workspace workspace(argv[1]);
  const auto timed = [&](const std::string& line, bool explain) {
    const auto start = std::chrono::steady_clock::now();
    const std::size_t tab = line.find('\t');
    SearchRequest request;
    request.set_text(line.substr(0, tab));
    SearchResult result =
        search(workspace, request, {.conditions = {Condition::parse(line.substr(tab + 1))}, .explain = explain});
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
  };
  std::vector<std::string> lines;
  std::ifstream file(argv[2]);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  with_threads(1, [&] {
    for (const std::string& line : lines) timed(line, true);
    std::vector<SearchResult> bare;
    for (const std::string& line : lines) bare.push_back(timed(line, false));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      fmt::print("{} {}", bare[i].seconds, timed(lines[i], true).seconds);
      for (const Hit& hit : bare[i].hits) fmt::print(" {}", hit.id);
      fmt::print("\n");
    }
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
