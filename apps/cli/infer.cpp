#include "topicsmith/workspace/infer.h"

#include <memory>

#include "options.h"
#include "printing.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/json.h"

namespace topicsmith::cli {
namespace {

void print_document(Console& console, const InferredDocument& document) {
  console.line("{}\t{}", printable(document.id), document.empty ? "(no known word)" : shares_text(document.topics));
}

/// The object is written piece by piece, so that any number of documents fits in memory.
std::vector<std::string> infer_as_json(const Workspace& workspace, const InferSettings& settings, Console& console) {
  std::vector<std::string> ids;
  for (const Topic& topic : workspace.model().levels[workspace.level_index(settings.level)].topics) {
    ids.push_back(topic.id);
  }
  std::string lead = fmt::format("{{\"topics\":{},\"documents\":[\n", display_json(ids));
  const auto print = [&](const InferredDocument& document) {
    console.write(std::exchange(lead, ",\n") + display_json(document));
  };
  std::vector<std::string> notes = infer(workspace, settings, print, console.context());
  console.write("\n]}\n");
  return notes;
}

}  // namespace

void define_infer(Command command) {
  struct Arguments {
    std::string workspace;
    InferSettings settings;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  add_input_options(command, arguments->settings.input);
  command.number("--level", arguments->settings.level, "The level, from 1 (default: the finest)");
  command.example("topicsmith infer news today.jsonl --json");
  command.run([arguments](Console& console) {
    const Workspace workspace(arguments->workspace);
    const auto print = [&](const InferredDocument& document) { print_document(console, document); };
    for (const std::string& note : console.json ? infer_as_json(workspace, arguments->settings, console)
                                                : infer(workspace, arguments->settings, print, console.context())) {
      console.note("Note: " + note);
    }
  });
}

}  // namespace topicsmith::cli
