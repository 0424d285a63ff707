#include "command.h"
#include "edit_printing.h"
#include "topicsmith/base/strings.h"

namespace topicsmith::cli {
namespace {

struct EditArguments {
  std::string workspace;
  std::string topic;
  std::vector<std::string> more;
  std::optional<std::string> name;
  std::optional<int> parts;
};

std::shared_ptr<EditArguments> take_topic(Command& command) {
  auto arguments = std::make_shared<EditArguments>();
  command.workspace(arguments->workspace);
  command.required("TOPIC", "", arguments->topic, "A topic's id");
  return arguments;
}

}  // namespace

void define_merge(Command command) {
  const auto arguments = take_topic(command);
  command.arguments("OTHER", arguments->more, "The topics to merge it with");
  command.option("--name", "TEXT", store(arguments->name), "Your own name for the result");
  command.example("topicsmith merge news t3 t17 --name Hockey");
  command.run([arguments](Console& console) {
    arguments->more.insert(arguments->more.begin(), arguments->topic);
    print_report(console, merge(arguments->workspace, arguments->more, arguments->name, console.context()), print_edit);
  });
}

void define_split(Command command) {
  const auto arguments = take_topic(command);
  command.number("--into", arguments->parts, "Parts (default: 2)");
  command.example("topicsmith split news t3");
  command.run([arguments](Console& console) {
    print_report(console,
                 split_apart(arguments->workspace, arguments->topic,
                             static_cast<std::size_t>(arguments->parts.value_or(2)), console.context()),
                 print_edit);
  });
}

void define_ban(Command command) {
  const auto arguments = take_topic(command);
  command.arguments("WORD", arguments->more, "Words, phrases or tags to take out of it");
  command.example("topicsmith ban news t3 writes article");
  command.run([arguments](Console& console) {
    print_report(console, ban(arguments->workspace, arguments->topic, arguments->more, console.context()), print_edit);
  });
}

}  // namespace topicsmith::cli
