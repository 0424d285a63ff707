#include "command.h"
#include "server/workbench.h"
#include "topicsmith/store/json.h"

namespace topicsmith::cli {

void define_serve(Command command) {
  const auto workspace = std::make_shared<std::string>();
  const auto port = std::make_shared<int>(0);
  command.workspace(*workspace);
  command.option(
      "--port", "N",
      [port](const std::string& text) { *port = static_cast<int>(parse_integer(text, "--port", 0, 65'535)); },
      "The port on this machine (default: 0, any that is free)");
  command.example("topicsmith serve news");
  command.run([workspace, port](Console& console) {
    server::Workbench workbench(*workspace, *port);
    console.line("{}", console.json ? R"({"url": )" + display_json(workbench.address()) + "}"
                                    : "Open " + workbench.address() + "\nCtrl-C stops the workbench.");
    console.finish();
    workbench.run(*console.context().cancelled);
  });
}

}  // namespace topicsmith::cli
