#include "printing.h"

namespace topicsmith::cli {
namespace {

void print_experiment(Console& console, const ExperimentReport& report) {
  const Trial* previous = nullptr;
  for (const Trial& trial : report.trials) {
    if (previous == nullptr || previous->stage != trial.stage || previous->parent != trial.parent) {
      console.line("{}{}", printable(trial.stage), trial.parent ? fmt::format(", from trial-{}", *trial.parent) : "");
    }
    previous = &trial;
    std::vector<std::string> pieces;
    for (const auto& [name, value] : trial.values) pieces.push_back(fmt::format("{} = {:<6g}", printable(name), value));
    for (const auto& [name, value] : trial.scores) pieces.push_back(printable(name) + " " + number_text(value));
    if (trial.failure) pieces.push_back(printable(spell_options(*trial.failure, console.spell)));
    console.line("  {} {:10} {}", trial.selected ? "*" : " ",
                 trial.failure ? "failed" : fmt::format("trial-{}", trial.id), join(pieces, "  "));
  }
  console.line("{}: trial-{} became model {}.", printable(report.recipe), report.best, report.version);
}

}  // namespace

void print_experiments(Console& console, const ExperimentList& list) {
  for (const ExperimentReport& report : list.experiments) print_experiment(console, report);
  if (list.experiments.empty()) console.line("No experiment has finished yet.");
}

void print_tuning(Console& console, const ExperimentReport& report) {
  if (report.reused > 0) console.notes({count_of(report.reused, "trial") + " from an earlier run needed no training"});
  if (!console.json) print_experiment(console, report);
}

}  // namespace topicsmith::cli
