#include <algorithm>
#include <utility>

#include "topicsmith/workspace/methods/paragraph.h"
#include "topicsmith/workspace/methods/replay.h"

namespace topicsmith {

Methods describe_methods(const Workspace& workspace) {
  const Lineage lineage(workspace.snapshot());
  Paragraph paragraph{workspace, lineage};
  tell_corpus(paragraph);
  tell_training(paragraph);
  tell_changes(paragraph);
  Methods methods{std::move(paragraph.text), std::move(paragraph.references)};
  std::ranges::sort(methods.references);
  write_replay(workspace, lineage, methods);
  return methods;
}

}  // namespace topicsmith
