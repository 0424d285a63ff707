#include "topicsmith/workspace/tune.h"

namespace topicsmith {

ExperimentList list_experiments(const std::filesystem::path& root) { return {load_experiments(Snapshot::read(root))}; }

}  // namespace topicsmith
