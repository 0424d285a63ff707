#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

ExperimentList list_experiments(const std::filesystem::path& root) { return {load_experiments(Snapshot::read(root))}; }

struct ExperimentsOperation {
  static ExperimentList run(const Call& call) { return list_experiments(call.root); }
};

Operation experiments_operation() {
  return operation<ExperimentsOperation>("Show the finished experiments of tune", "topicsmith tune news --list");
}

}  // namespace topicsmith
