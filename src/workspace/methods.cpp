#include "topicsmith/workspace/methods/descriptions.h"

namespace topicsmith {

Methods describe_methods(const Workspace& workspace) {
  const Lineage lineage(workspace.snapshot());
  Methods methods;
  write_paragraph(workspace, lineage, methods);
  write_replay(workspace, lineage, methods);
  return methods;
}

}  // namespace topicsmith
