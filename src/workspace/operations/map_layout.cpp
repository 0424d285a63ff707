#include "topicsmith/workspace/calls/operation.h"
#include "topicsmith/workspace/map.h"

namespace topicsmith {

TOPICSMITH_MEMBERS(LayoutReport, documents, added, afresh, stored, notes)

struct MapLayoutOperation {
  static constexpr bool kIsHeavy = true;

  bool afresh = false;

  void declare(OptionTable& add) { add("afresh", afresh, "Lay it out anew, and keep no earlier place"); }

  [[nodiscard]] LayoutReport run(const Call& call) const {
    return lay_out_map(*call.workspace(), afresh, call.context);
  }
};

Operation map_layout_operation() {
  return operation<MapLayoutOperation>("Place the documents that the map lacks, and store it");
}

}  // namespace topicsmith
