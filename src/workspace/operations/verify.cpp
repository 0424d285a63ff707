#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

VerifyReport verify(const std::filesystem::path& root, const Context& context) {
  return verify_files(Snapshot::read(root), context);
}

struct VerifyOperation {
  static constexpr bool kIsHeavy = true;

  static VerifyReport run(const Call& call) { return verify(call.root, call.context); }
};

Operation verify_operation() {
  return operation<VerifyOperation>("Check every stored file against its checksum", "topicsmith verify news");
}

}  // namespace topicsmith
