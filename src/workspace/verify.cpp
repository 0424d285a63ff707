#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

VerifyReport verify(const std::filesystem::path& root, const Context& context) {
  return verify_files(Snapshot::read(root), context);
}

}  // namespace topicsmith
