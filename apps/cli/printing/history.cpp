#include <fmt/chrono.h>

#include "printing.h"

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

/// Of ascending numbers: "1-998, 1000".
std::string ranges_text(std::span<const std::int64_t> numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return join(ranges);
}

}  // namespace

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

void print_pruning(Console& console, const PruneReport& report) {
  if (report.bytes == 0) {
    console.line("Nothing to prune. A lower --keep keeps fewer steps.");
    return;
  }
  console.line("{} {:.1f} MB: {}, {} and {}.", report.dry_run ? "Would free" : "Freed",
               static_cast<double>(report.bytes) / 1e6, count_of(report.steps.size(), "step"),
               count_of(report.versions.size(), "model version"), count_of(report.trials, "trial"));
  if (!report.steps.empty()) console.line("Steps: {}", ranges_text(report.steps));
  if (!report.versions.empty()) console.line("Model versions: {}", ranges_text(report.versions));
}

}  // namespace topicsmith::cli
