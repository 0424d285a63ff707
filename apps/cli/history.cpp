#include "topicsmith/workspace/history.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "command.h"
#include "printing.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

std::string step_text(const HistoryStep& step) {
  return fmt::format("{}{}{}", step.command, step.summary.empty() ? "" : ": ", printable(step.summary));
}

std::string state_text(const HistoryStep& step) {
  const std::string model =
      step.version ? fmt::format("model {} ({} topics)", *step.version, fmt::join(step.topics, ",")) : "no model";
  return count_of(step.documents, "document") + ", " + model;
}

void print_history(Console& console, const History& history) {
  for (const HistoryStep& step : history.steps) {
    console.line("{}{:>4}  {:%Y-%m-%d %H:%M}  {}  {}{}{}", step.current ? "*" : " ", step.step,
                 fmt::localtime(step.time), state_text(step), step_text(step), step.undone ? "  (undone)" : "",
                 step.pruned ? "  (pruned)" : "");
  }
}

void print_undo(Console& console, const UndoReport& report) {
  console.line("Left step {} ({}). Now as after step {}: {}.", report.left.step, step_text(report.left),
               report.current.step, state_text(report.current));
  console.line("`undo --to {}` brings it back.", report.left.step);
}

}  // namespace

void define_history(Command command) {
  const auto workspace = std::make_shared<std::string>();
  command.workspace(*workspace);
  command.example("topicsmith history news");
  command.run([workspace](Console& console) { print_report(console, history(*workspace), print_history); });
}

void define_undo(Command command) {
  const auto workspace = std::make_shared<std::string>();
  const auto step = std::make_shared<std::optional<int>>();
  command.workspace(*workspace);
  command.number("--to", *step, "Go to what this step of the history left, even if it was undone");
  command.example("topicsmith undo news");
  command.run([workspace, step](Console& console) {
    print_report(console, undo(*workspace, *step, console.context()), print_undo);
  });
}

}  // namespace topicsmith::cli
