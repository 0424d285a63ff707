#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

History history(const std::filesystem::path& root) { return Timeline(Snapshot::read(root)).history; }

struct HistoryOperation {
  static History run(const Call& call) { return history(call.root); }
};

Operation history_operation() {
  return operation<HistoryOperation>("List the commands and model versions so far", "topicsmith history news");
}

}  // namespace topicsmith
