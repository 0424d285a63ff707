#include "topicsmith/workspace/compare.h"

#include <memory>

#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

void print_comparison(Console& console, const Comparison& comparison) {
  console.line("Model {} → model {}. A distance of 0 is the same topic, and 1 is no word in common.",
               printable(comparison.first), printable(comparison.second));
  const auto title = [](const std::optional<ComparedTopic>& topic) {
    return topic ? printable(topic->id + " " + topic->name) : "(none)";
  };
  for (const TopicPair& pair : comparison.pairs) {
    console.line("\n{:>5}  {} → {}", number_text(pair.distance), title(pair.first), title(pair.second));
    const auto words = [&](const char* label, const std::vector<std::string>& list) {
      if (!list.empty()) console.line("       {} {}", label, printable(join(list)));
    };
    words("=", pair.shared_words);
    if (pair.first) words("-", pair.first->own_words);
    if (pair.second) words("+", pair.second->own_words);
  }
}

}  // namespace

void define_compare(Command command) {
  struct Arguments {
    std::string workspace;
    std::optional<std::string> first;
    std::optional<std::string> second;
    std::optional<int> level;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  command.option(
      "FIRST", "", store(arguments->first),
      "A version such as 2, a trial such as trial-12, or another workspace (default: the last model but one)");
  command.option("SECOND", "", store(arguments->second), "The same (default: the current model)");
  command.number("--level", arguments->level, "The level of both, from 1 (default: the finest of each)");
  command.example("topicsmith compare news 1 trial-12");
  command.run([arguments](Console& console) {
    print_report(
        console,
        compare(arguments->workspace, arguments->first, arguments->second, arguments->level, console.context()),
        print_comparison);
  });
}

}  // namespace topicsmith::cli
