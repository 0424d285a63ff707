#include <algorithm>

#include "topicsmith/model/sample.h"
#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/map.h"

namespace topicsmith {

DocumentMap document_map(const Workspace& workspace, std::optional<int> level, const Context& context) {
  const std::size_t level_index = workspace.level_index(level);
  const IndexedCorpus& indexed = workspace.indexed();
  std::vector<std::size_t> sample = spread_sample(indexed.corpus.size(), 1500);
  std::erase_if(sample, [&](std::size_t d) { return !indexed.assignment.has_weights(d); });
  DocumentMap map;
  for (const auto [x, y] : places_of_sample(workspace, sample, context)) {
    const std::size_t number = sample[map.points.size()];
    const Document document = workspace.corpus().documents[number];
    const Topic* main = indexed.main_topic(number, level_index);
    map.points.push_back({std::string(document.id()), short_title(document), main != nullptr ? main->id : "", x, y});
  }
  return map;
}

struct DocumentMapOperation {
  std::optional<int> level;

  void declare(OptionTable& add) { declare_level(add, level); }

  [[nodiscard]] DocumentMap run(const Call& call) const { return document_map(*call.workspace(), level, call.context); }
};

Operation document_map_operation() {
  return operation<DocumentMapOperation>("Give the places and titles of up to 1,500 documents of the map");
}

}  // namespace topicsmith
