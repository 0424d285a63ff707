#include "topicsmith/workspace/history.h"

namespace topicsmith {

History history(const std::filesystem::path& root) { return Timeline(Snapshot::read(root)).history; }

}  // namespace topicsmith
