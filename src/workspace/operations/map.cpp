#include "topicsmith/workspace/map.h"

#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(PlacedDocument, id, x, y, topic, topic_name)
TOPICSMITH_MEMBERS(PlacedDocuments, documents)

struct MapOperation {
  static constexpr bool kIsHeavy = true;

  std::optional<int> level;
  bool afresh = false;

  void declare(OptionTable& add) {
    declare_level(add, level);
    add("afresh", afresh, "Lay it out anew, and keep no earlier place");
  }

  [[nodiscard]] PlacedDocuments run(const Call& call) const {
    const auto workspace = call.workspace();
    const std::size_t level_index = workspace->level_index(level);
    const LayoutReport report = lay_out_map(*workspace, afresh, call.context);
    return {{[=, &context = call.context](FunctionRef<void(const PlacedDocument&)> visit) {
      const auto map = ready_map(*workspace);
      for (std::size_t d = 0; d < report.documents; ++d) {
        context.check();
        const Topic* topic = workspace->indexed().main_topic(d, level_index);
        const auto [x, y] = (*map)[d];
        visit({std::string(workspace->corpus().documents[d].id()), x, y, topic != nullptr ? topic->id : "",
               topic != nullptr ? topic->name : ""});
      }
      return report.notes;
    }}};
  }
};

Operation map_operation() {
  return operation<MapOperation>("Give every document a place on a plane, near those that are like it",
                                 "topicsmith map news > places.csv");
}

}  // namespace topicsmith
