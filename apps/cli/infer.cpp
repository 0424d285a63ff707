#include "topicsmith/workspace/infer.h"

#include <memory>

#include "options.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

void print_document(Console& console, const InferredDocument& document) {
  std::vector<std::string> guesses;
  for (const WeightedWord& guess : document.predicted) {
    guesses.push_back(fmt::format("{} {:.0f}%", printable(guess.word), guess.weight * 100));
  }
  const std::string result = guesses.empty() ? shares_text(document.topics) : join(guesses, " · ");
  console.line("{}\t{}{}", printable(document.id), document.empty ? "(no known word)" : result,
               document.thin ? "  (few purchases)" : "");
  for (const TextSegment& segment : document.segments) {
    console.line("  [{}] {}", printable(segment.topic + " " + segment.name), printable(segment.text));
  }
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
    std::optional<int> predictions;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.workspace(arguments->workspace);
  add_input_options(command, arguments->settings.input);
  command.number("--level", arguments->settings.level, "The level, from 1 (default: the finest)");
  command.option("--predict", "MODALITY", store(arguments->settings.predict),
                 "Suggest tags or a class: hide this modality and guess its tokens");
  command.number("-k", arguments->predictions, "Tokens to suggest (default: 5)");
  command.flag("--segments", arguments->settings.segments, "Cut each text into stretches by topic");
  command.example("topicsmith infer news today.jsonl --predict tags");
  command.run([arguments](Console& console) {
    if (arguments->predictions && !arguments->settings.predict) throw UsageError("-k goes with --predict");
    if (arguments->predictions == 0) throw UsageError("-k must be at least 1");
    if (arguments->predictions) arguments->settings.predictions = static_cast<std::size_t>(*arguments->predictions);
    const Workspace workspace(arguments->workspace);
    const auto print = [&](const InferredDocument& document) { print_document(console, document); };
    for (const std::string& note : console.json ? infer_as_json(workspace, arguments->settings, console)
                                                : infer(workspace, arguments->settings, print, console.context())) {
      console.note("Note: " + note);
    }
  });
}

}  // namespace topicsmith::cli
