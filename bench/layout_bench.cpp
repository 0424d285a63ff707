// Writes the points that a workspace's map is made from, and their neighbours, as plain arrays for bench/layout.py:
// topicsmith_layout_bench WORKSPACE FOLDER

#include <fstream>
#include <iostream>

#include "topicsmith/analysis/map/nearest_points.h"
#include "topicsmith/workspace/workspace.h"

int main(int argc, char** argv) try {
  using namespace topicsmith;
  if (argc != 3) return 2;
  const auto save = [&](const char* name, const auto& values) {
    const auto bytes = std::as_bytes(std::span(values));
    std::ofstream(std::filesystem::path(argv[2]) / name)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  };
  const Workspace workspace(argv[1]);
  const DocumentSpace space = DocumentSpace::of(workspace.indexed(), {});
  save("offsets", space.terms.offsets);
  save("columns", space.terms.columns);
  save("values", space.terms.values);
  save("vectors", space.vectors.view().slice(0, space.scales.size()).cells());
  save("scales", space.scales);
  save("point_of", space.point_of);
  save("nearest", nearest_points(space, {}));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
