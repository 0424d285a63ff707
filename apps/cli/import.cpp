#include <memory>

#include "options.h"
#include "printing.h"

namespace topicsmith::cli {

void define_import(Command command) {
  struct Arguments {
    std::string workspace;
    ImportSettings import;
  };
  const auto arguments = std::make_shared<Arguments>();
  add_import_options(command, arguments->import, arguments->workspace);
  command.example("topicsmith import papers.jsonl -o papers --text abstract --modality keywords");
  command.run([arguments](Console& console) {
    print_info(console, import_documents(arguments->workspace, arguments->import, console.context()));
  });
}

}  // namespace topicsmith::cli
