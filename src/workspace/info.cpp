#include "topicsmith/workspace/info.h"

#include "topicsmith/store/parts.h"

namespace topicsmith {

WorkspaceInfo describe(const Snapshot& snapshot) {
  WorkspaceInfo info{snapshot.description(kCorpusPart).info};
  if (snapshot.find(kModelPart) != nullptr) info.model = model_info(snapshot);
  info.format_version = kFormatVersion;
  return info;
}

}  // namespace topicsmith
