#include "topicsmith/workspace/banking.h"

namespace topicsmith {

BankReport describe_bank(const std::filesystem::path& root) { return stored_bank(Snapshot::read(root)); }

}  // namespace topicsmith
