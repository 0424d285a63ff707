#include <memory>

#include "options.h"
#include "printing.h"

namespace topicsmith::cli {

void define_train(Command command) {
  struct Arguments {
    std::string workspace;
    TrainSettings train;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  add_train_options(command, arguments->train);
  add_checkpoint_option(command, arguments->train);
  add_modality_option(command, arguments->train.modalities);
  command.example("topicsmith train news --topics 100 --regularizer '0.05 Decorrelation'");
  command.run([arguments](Console& console) {
    print_info(console, train(arguments->workspace, arguments->train, console.context()));
  });
}

}  // namespace topicsmith::cli
