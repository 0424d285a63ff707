#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

BankReport describe_bank(const std::filesystem::path& root) { return stored_bank(Snapshot::read(root)); }

struct BankOperation {
  static BankReport run(const Call& call) { return describe_bank(call.root); }
};

Operation bank_operation() { return operation<BankOperation>("Show the bank's topics", "topicsmith bank news --list"); }

}  // namespace topicsmith
