#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

WorkspaceInfo describe(const Snapshot& snapshot) {
  WorkspaceInfo info{snapshot.description(kCorpusPart).info};
  if (snapshot.find(kModelPart) != nullptr) info.model = model_info(snapshot);
  info.format_version = snapshot.format_version;
  info.notes = lost_topic_notes(snapshot);
  return info;
}

struct InfoOperation {
  static WorkspaceInfo run(const Call& call) { return describe(Snapshot::read(call.root)); }
};

Operation info_operation() {
  return operation<InfoOperation>("Describe a workspace and its model", "topicsmith info news --json");
}

}  // namespace topicsmith
