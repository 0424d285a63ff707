#include <memory>

#include "options.h"
#include "printing.h"

namespace topicsmith::cli {

void define_build(Command command) {
  struct Arguments {
    std::string workspace;
    ImportSettings import;
    TrainSettings train;
  };
  const auto arguments = std::make_shared<Arguments>();
  add_import_options(command, arguments->import, arguments->workspace);
  add_train_options(command, arguments->train);
  add_checkpoint_option(command, arguments->train);
  command.example("topicsmith build posts.jsonl.gz -o news --topics 50");
  command.run([arguments](Console& console) {
    print_info(console, build(arguments->workspace, arguments->import, arguments->train, console.context()));
  });
}

}  // namespace topicsmith::cli
