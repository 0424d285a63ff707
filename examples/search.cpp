// Builds a workspace and searches it through the library: search INPUT WORKSPACE QUERY
#include <topicsmith/workspace/build.h>
#include <topicsmith/workspace/search.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  try {
    topicsmith::build(argv[2], {.input = {.paths = {argv[1]}}}, {.topics = {3}});
    const topicsmith::Workspace workspace(argv[2]);
    for (const topicsmith::Hit& hit : topicsmith::search(workspace, {topicsmith::query_record(argv[3])}).hits)
      std::cout << hit.id << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
