#include <memory>

#include "command.h"
#include "printing.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith::cli {

void define_info(Command command) {
  const auto workspace = std::make_shared<std::string>();
  command.workspace(*workspace);
  command.example("topicsmith info news --json");
  command.run([workspace](Console& console) { print_info(console, describe(Snapshot::read(*workspace))); });
}

}  // namespace topicsmith::cli
